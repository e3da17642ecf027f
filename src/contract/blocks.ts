// The building blocks that `$dsh/ui` exports. The build and the prompt read this table; types/ui.d.ts declares every prop.

export const BLOCKS_MODULE = '$dsh/ui'

export interface Block {
  /** Its export, and its file in src/frame/blocks. */
  readonly name: string
  /** The usual way to write it. */
  readonly example: string
  /** Its other props, each in backticks, and what a writer could not guess. */
  readonly notes: string
}

/** What holds for every block. */
export const BLOCK_RULES: readonly string[] = [
  'A `<div>` with no class that holds only Stats or fields lays them out in a row that wraps. In a fragment or a parent with no class, blocks keep a gap from any sibling. Each takes `className`.',
  'Numbers in Stat, fields, Chart and table columns take `unit` ("$", "kg", "%"), `digits`, and `format`: "integer", "compact", "percent" (0.12 is 12%), a currency such as "USD", or a function, in the reader’s locale.',
]

export const BLOCKS: readonly Block[] = [
  {
    name: 'Stat',
    example: '<Stat label="Payment" value={n} unit="$" />',
    notes: '`hint`, `tone` (accent, success, warn, danger), `delta` (0.05 is +5%), `good`="down". NaN shows a dash',
  },
  {
    name: 'NumberField',
    example: '<NumberField label="Weight" value={kg} onChange={setKg} unit="kg" />',
    notes: '`min`, `max`, `step`, `hint`. Gives only valid numbers',
  },
  {
    name: 'SliderField',
    example: '<SliderField label="Rate" value={r} onChange={setR} max={15} step={0.1} />',
    notes: 'As NumberField. Shows its number, which can be typed too, also past its ends with `limits`={[1, 1e9]}',
  },
  {
    name: 'Choice',
    example: '<Choice label="Size" options={["S", "M"]} value={size} onChange={setSize} />',
    notes:
      'An option may be [label, hint] or { value, label, hint }. `multiple`. `send` sends the pick as the reader’s message. `answer` (value or index) and `explanation` make a quiz question: it locks after one try, remembers it, and calls onChange(value, correct) once',
  },
  {
    name: 'Steps',
    example: '<Steps steps={STEPS}>{(step, index) => …}</Steps>',
    notes:
      'Back, Next, Play and keys. With no children it shows texts or { title, text }; with no `steps`, each child is a step. `value`, `onChange`, `play` (ms, or false), `loop`',
  },
  {
    name: 'Chart',
    example: '<Chart type="bar" data={rows} x="region" y="revenue" />',
    notes:
      '`type`: bar, line, area, scatter, pie, donut. `y` may be a list; `by` names a column with a series for each value. `stacked`, `horizontal`, `title`, `xLabel`, `yLabel`, `height`, `colors`, `onSelect`(row)',
  },
  {
    name: 'DataTable',
    example: '<DataTable rows={rows} />',
    notes:
      'Sorts, filters, selects, copies and downloads, unless `plain`. `columns` (keys, or { key, label, format, unit, render(value, row) }), `format`={{ price: "USD" }}, `sort`="-price", `title`, `onSelect`(rows), `onRowClick`(row)',
  },
  {
    name: 'Diagram',
    example: '<Diagram source={"flowchart LR\\n A --> B"} />',
    notes: 'Any Mermaid text. `highlight` (a flowchart’s node ids), `title`. A wide one scrolls',
  },
  {
    name: 'Code',
    example: '<Code language="py" source={text} />',
    notes: '`highlight`="2-4", `lineNumbers`, `title`. `log` is for a command’s output: it follows the end',
  },
  { name: 'Diff', example: '<Diff before={a} after={b} />', notes: 'Or `patch`, a unified diff. `language`, `title`' },
  {
    name: 'Sortable',
    example: '<Sortable items={items} onChange={setItems} />',
    notes: '`children`(item, index) draws an item. `label`',
  },
  {
    name: 'FileDrop',
    example: '<FileDrop accept=".csv" onFile={setFile} />',
    notes: 'Or `onText`(text, file), or `onFiles` for several. `maxSize`, `label`',
  },
  { name: 'CopyButton', example: '<CopyButton text={result} />', notes: '`label`' },
]
