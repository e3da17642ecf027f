// A fixed-rate loan: the payment, what it costs in all, and what paying extra saves.
import { useState } from 'react'
import { Bar, BarChart, CartesianGrid, ResponsiveContainer, Tooltip, XAxis, YAxis } from 'recharts'

const FIELDS = [
  { name: 'amount', label: 'Amount', min: 10_000, max: 1_000_000, step: 5000 },
  { name: 'rate', label: 'Rate, % a year', min: 0, max: 15, step: 0.05 },
  { name: 'years', label: 'Years', min: 1, max: 40, step: 1 },
  { name: 'extra', label: 'Extra a month', min: 0, max: 2000, step: 25 },
] as const

export default function LoanCalculator() {
  const [texts, setTexts] = useState({ amount: '300000', rate: '6.5', years: '30', extra: '0' })
  return (
    <section aria-label="Loan calculator" className="grid gap-4 rounded-xl border border-line-2 p-4">
      <div className="grid grid-cols-2 gap-x-4 gap-y-2 @[34rem]:grid-cols-4">
        {FIELDS.map(({ name, label, ...range }) => (
          <div key={name} className="grid gap-1">
            <label className="grid gap-1">
              <span className="text-xs text-muted">{label}</span>
              <input
                inputMode="decimal"
                value={texts[name]}
                onChange={event => setTexts({ ...texts, [name]: event.target.value })}
                className="h-8 w-full rounded-lg border border-line-2 px-2 tabular-nums"
              />
            </label>
            <input
              type="range"
              aria-label={`${label}, slider`}
              {...range}
              value={texts[name].replaceAll(',', '')}
              onChange={event => setTexts({ ...texts, [name]: event.target.value })}
              className="h-6 w-full"
            />
          </div>
        ))}
      </div>
      <Results texts={texts} />
    </section>
  )
}

type Loan = Record<(typeof FIELDS)[number]['name'], number>

/** Commas may only group thousands, so that "6,5" is refused and not read as 65. */
const toNumber = (text: string) =>
  /^(\d+|\d{1,3}(,\d{3})+)?(\.\d*)?$/.test(text.trim()) ? parseFloat(text.replaceAll(',', '')) : NaN

function problemWith({ amount, rate, years, extra }: Loan) {
  if (!(amount >= 1 && amount <= 1e10)) return 'Enter an amount from 1 to 10,000,000,000.'
  if (!(rate <= 100)) return 'Enter a rate from 0 to 100.'
  if (!(years >= 0.25 && years <= 50)) return 'Enter a term from 0.25 to 50 years.'
  if (!(extra >= 0)) return 'Enter the extra payment as a number.'
}

/** Works in whole cents, as a bank does. The last payment clears what rounding has left. */
function amortise({ amount, rate, years, extra }: Loan) {
  const term = Math.round(years * 12)
  const monthly = rate / 1200
  let balance = Math.round(amount * 100)
  const due = Math.round(monthly === 0 ? balance / term : (balance * monthly) / (1 - (1 + monthly) ** -term))
  const payment = due + Math.round(extra * 100)
  const byYear: { year: number; Principal: number; Interest: number }[] = []
  let months = 0
  let cost = 0
  for (; balance > 0; months++) {
    const interest = Math.round(balance * monthly)
    const principal = months === term - 1 ? balance : Math.min(balance, payment - interest)
    const year = Math.floor(months / 12)
    byYear[year] ??= { year: year + 1, Principal: 0, Interest: 0 }
    byYear[year].Principal += principal / 100
    byYear[year].Interest += interest / 100
    balance -= principal
    cost += interest
  }
  return { payment: payment / 100, interest: cost / 100, months, byYear }
}

const money = (value: number, digits = 0) =>
  value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits })

const duration = (months: number) =>
  [months >= 12 && `${Math.floor(months / 12)} yr`, months % 12 > 0 && `${months % 12} mo`].filter(Boolean).join(' ')

function Results({ texts }: { texts: Record<keyof Loan, string> }) {
  const loan = {
    amount: toNumber(texts.amount),
    rate: toNumber(texts.rate),
    years: toNumber(texts.years),
    extra: toNumber(texts.extra || '0'),
  }
  const problem = problemWith(loan)
  if (problem) {
    return (
      <p role="status" className="rounded-lg bg-warn-soft px-3 py-2 text-warn-ink">
        {problem}
      </p>
    )
  }
  const plan = amortise(loan)
  const plain = amortise({ ...loan, extra: 0 })
  const figures = [
    ['Monthly payment', money(plan.payment, 2)],
    ['Total interest', money(plan.interest)],
    ['Total paid', money(loan.amount + plan.interest)],
    ['Paid off in', duration(plan.months)],
  ]
  return (
    <>
      <dl aria-live="polite" className="grid grid-cols-2 gap-x-4 gap-y-2 border-t border-line-2 pt-4 @[34rem]:grid-cols-4">
        {figures.map(([label, value]) => (
          <div key={label} className="min-w-0">
            <dt className="text-xs text-muted">{label}</dt>
            <dd className="text-xl font-medium tabular-nums">{value}</dd>
          </div>
        ))}
      </dl>
      {plan.months < plain.months && (
        <p className="rounded-lg bg-success-soft px-3 py-2 text-success-ink">
          Paying extra saves {money(plain.interest - plan.interest)} in interest, and {duration(plain.months - plan.months)}.
        </p>
      )}
      <YearChart data={plan.byYear} />
    </>
  )
}

function YearChart({ data }: { data: object[] }) {
  const axis = { stroke: 'var(--color-muted)', tickLine: false, axisLine: false }
  return (
    <figure className="grid min-w-0 gap-2 text-xs">
      <figcaption className="flex flex-wrap items-center gap-x-3 text-muted">
        <span className="mr-auto">Paid each year</span>
        <span className="flex items-center gap-1">
          <span className="size-2 rounded-full bg-chart-1" /> Principal
        </span>
        <span className="flex items-center gap-1">
          <span className="size-2 rounded-full bg-chart-2" /> Interest
        </span>
      </figcaption>
      <div className="h-36 min-w-0">
        <ResponsiveContainer>
          <BarChart data={data} title="Principal and interest paid each year" margin={{ top: 8, right: 4, bottom: 0, left: 0 }}>
            <CartesianGrid vertical={false} stroke="var(--color-line-2)" />
            <XAxis dataKey="year" height={22} minTickGap={16} {...axis} />
            <YAxis width={40} tickFormatter={value => value.toLocaleString('en', { notation: 'compact' })} {...axis} />
            <Tooltip
              cursor={{ fill: 'var(--color-hover)' }}
              labelFormatter={year => `Year ${year}`}
              formatter={value => money(Number(value))}
              itemStyle={{ color: 'var(--color-label)', padding: 0 }}
              contentStyle={{ background: 'var(--color-layer-2)', borderColor: 'var(--color-line-2)', borderRadius: 8 }}
            />
            <Bar dataKey="Principal" stackId="paid" fill="var(--color-chart-1)" isAnimationActive={false} />
            <Bar dataKey="Interest" stackId="paid" fill="var(--color-chart-2)" isAnimationActive={false} />
          </BarChart>
        </ResponsiveContainer>
      </div>
    </figure>
  )
}
