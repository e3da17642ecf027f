// Every block of $dsh/ui. They lay themselves out, so the card needs no classes.
import {
  Chart,
  Choice,
  Code,
  CopyButton,
  DataTable,
  Diagram,
  Diff,
  FileDrop,
  NumberField,
  SliderField,
  Sortable,
  Stat,
  Steps,
} from '$dsh/ui'
import { useState } from 'react'

const SALES = ['Tea', 'Coffee', 'Cocoa'].flatMap((drink, kind) =>
  [1, 2, 3, 4, 5, 6].map(month => ({
    month: `2026-0${month}`,
    drink,
    cups: 900 - 240 * kind + ((month * (170 + 90 * kind)) % 380),
  })),
)

export default function BlocksGallery() {
  const [price, setPrice] = useState(3.5)
  const [growth, setGrowth] = useState(0.08)
  const [type, setType] = useState<'bar' | 'line' | 'area' | 'scatter' | 'pie'>('bar')
  const [text, setText] = useState('')
  const rows = SALES.map(row => ({ ...row, revenue: row.cups * price }))
  const total = rows.reduce((sum, row) => sum + row.revenue, 0)
  return (
    <>
      <div>
        <Stat label="Revenue" value={total} format="USD" hint="in six months" />
        <Stat label="Next year" value={total * (1 + growth)} format="compact" unit="$" delta={growth} />
      </div>
      <div>
        <NumberField label="Price of a cup" value={price} onChange={setPrice} min={0} step={0.1} unit="$" />
        <SliderField label="Growth" value={growth} onChange={setGrowth} min={-0.2} max={0.4} format="percent" />
      </div>
      <Choice label="Chart" options={['bar', 'line', 'area', 'scatter', 'pie']} value={type} onChange={setType} />
      <Chart
        type={type}
        data={rows}
        x={type === 'pie' ? 'drink' : 'month'}
        y="revenue"
        by="drink"
        stacked={type === 'area'}
        unit="$"
      />
      <DataTable rows={rows} format={{ revenue: 'USD' }} sort="-revenue" height={210} />

      <WalkThrough />

      <h3>Your turn</h3>
      <Choice
        label="Which has the most caffeine in a cup?"
        options={['Tea', 'Coffee', 'Cocoa']}
        answer="Coffee"
        explanation="About twice as much as tea."
      />
      <Sortable label="Put them in your own order" items={['Tea', 'Coffee', 'Cocoa']} />
      <FileDrop accept=".txt,.md,.csv" onText={setText} />
      {text && <Code language="text" source={text} height={160} />}
      <CopyButton label="Copy the total" text={total} />
      <Choice
        label="What next?"
        send
        options={[
          ['What would a 300,000 loan cost me?', 'A calculator'],
          ['Walk me through sorting', 'An explainer'],
        ]}
      />
    </>
  )
}

const FLOW = `flowchart LR
  order[Order] --> price[Price] --> receipt[Receipt]`

const BEFORE = `def order(cups):
    total = cups * PRICE
    return f"{cups} cups: {total}"`

const ORDER = [
  { node: 'order', line: 1, text: 'An order says how many cups.' },
  { node: 'price', line: 2, text: 'Each cup has the same price.' },
  { node: 'receipt', line: 3, text: 'The receipt shows both.' },
]

function WalkThrough() {
  return (
    <>
      <h3>A walk-through</h3>
      <Steps steps={ORDER}>
        {step => (
          <>
            <p>{step.text}</p>
            <Diagram source={FLOW} highlight={step.node} />
            <Code language="py" source={BEFORE} highlight={step.line} />
          </>
        )}
      </Steps>
      <Diff title="order.py" before={BEFORE} after={BEFORE.replace('cups * PRICE', 'round(cups * PRICE, 2)')} />
    </>
  )
}
