// The building blocks that a card can import. The blocks are written against these types, and the checker's props come from them.

declare module '$dsh/ui' {
  import type { ReactNode } from 'react'

  // Rows are whatever a card has, and its callbacks must accept them without a cast.
  // oxlint-disable-next-line typescript/no-explicit-any
  type Any = any

  /** `percent` takes a fraction: 0.12 is 12%. Three capital letters are a currency, such as `USD`. */
  export type Format =
    | 'number'
    | 'integer'
    | 'percent'
    | 'compact'
    | (string & {})
    | Intl.NumberFormatOptions
    | ((value: Any) => string)

  export interface NumberProps {
    format?: Format
    /** A currency sign goes before the number, and any other unit after it. */
    unit?: string
    /** Digits after the decimal point. */
    digits?: number
    /** The reader's own, unless given. */
    locale?: string
  }

  /** What `useQuery` returns. */
  export interface QueryResult {
    rows: readonly Any[]
    columns?: readonly (string | Column)[]
    loading?: boolean
    error?: unknown
  }

  export interface StatProps extends NumberProps {
    label?: ReactNode
    /** Text is shown as it is. A missing or infinite number is a dash. */
    value?: ReactNode
    /** The change, as a fraction (0.05 is +5%) or as text. */
    delta?: number | string
    /** The direction of `delta` that is green. The default is `up`. */
    good?: 'up' | 'down'
    tone?: 'accent' | 'success' | 'warn' | 'danger'
    hint?: ReactNode
    /** Goes under the figure. */
    children?: ReactNode
    className?: string
  }
  export function Stat(props: StatProps): ReactNode

  export interface FieldProps extends NumberProps {
    label?: ReactNode
    value?: number
    defaultValue?: number
    /** Gets a finite number from `min` to `max`, and nothing while the text is not one. */
    onChange?: (value: number) => void
    min?: number
    max?: number
    step?: number
    hint?: ReactNode
    disabled?: boolean
    className?: string
  }
  export function NumberField(props: FieldProps & { placeholder?: string }): ReactNode
  /** From 0 to 100, unless `min` and `max` say otherwise. Its number can be typed too. */
  export function SliderField(
    props: FieldProps & {
      /** The least and the most that can be typed, where that is more than the slider covers. */
      limits?: readonly [least: number, most: number]
    },
  ): ReactNode

  export type Option =
    | string
    | number
    | readonly [label: string, hint?: ReactNode]
    | { value?: Any; label?: ReactNode; hint?: ReactNode; description?: ReactNode; disabled?: boolean }

  export interface ChoiceProps {
    label?: ReactNode
    /** An object gives values and their labels. */
    options?: readonly Option[] | Readonly<Record<string, ReactNode>>
    /** A list, with `multiple`. */
    value?: Any
    defaultValue?: Any
    /** `correct` is given when there is an `answer`. */
    onChange?: (value: Any, correct?: boolean) => void
    multiple?: boolean
    /** Sends the chosen label to the chat as the reader's message, or the text that a function makes of the value. */
    send?: boolean | ((value: Any) => string)
    /** Makes it a quiz question: the right option's value or index. The first try is final. */
    answer?: Any
    /** Shown once the question is answered. */
    explanation?: ReactNode
    disabled?: boolean
    className?: string
  }
  export function Choice(props: ChoiceProps): ReactNode

  export interface StepsProps {
    /** Texts, `{ title, text }` objects, data for `children` to draw, or a count. */
    steps?: readonly Any[] | number
    /** One child for each step, or a function that draws the current one. */
    children?: ReactNode | ((step: Any, index: number) => ReactNode)
    /** The index of the current step. */
    value?: number
    onChange?: (index: number) => void
    /** Milliseconds for each step while playing, or `false` for no Play button. */
    play?: number | boolean
    loop?: boolean
    label?: string
    className?: string
  }
  export function Steps(props: StepsProps): ReactNode

  export interface ChartProps extends NumberProps {
    type?: 'bar' | 'line' | 'area' | 'scatter' | 'pie' | 'donut'
    /** Rows, numbers, an object of names and numbers, or the result of `useQuery`. */
    data?: readonly Any[] | Readonly<Record<string, number>> | QueryResult
    /** The same as `data`. With the three props below, it lets a query's result be spread. */
    rows?: ChartProps['data']
    columns?: QueryResult['columns']
    loading?: boolean
    error?: unknown
    /** The default is the first column of text, or else the first column. */
    x?: string
    /** The default is every other column of numbers. An object gives columns and their labels. */
    y?: string | readonly string[] | Readonly<Record<string, string>>
    /** A column with one series for each of its values. */
    by?: string
    stacked?: boolean
    /** Bars turn by themselves when their names would not fit under them. */
    horizontal?: boolean
    title?: string
    xLabel?: string
    yLabel?: string
    /** CSS colours or a card's colour names, in the order of the series. */
    colors?: readonly string[]
    height?: number
    /** Gets the row that was clicked. */
    onSelect?: (row: Any) => void
    className?: string
  }
  export function Chart(props: ChartProps): ReactNode

  export interface Column extends NumberProps {
    key?: string
    /** The same as `key`. */
    name?: string
    label?: string
    align?: 'left' | 'center' | 'right'
    render?: (value: Any, row: Any) => ReactNode
  }

  export interface DataTableProps {
    /** Objects, lists of cells, or the result of `useQuery`, which can also be spread. */
    rows?: readonly Any[] | QueryResult
    /** The same as `rows`. */
    data?: DataTableProps['rows']
    columns?: readonly (string | Column)[]
    loading?: boolean
    error?: unknown
    /** By column. */
    format?: Readonly<Record<string, Format>>
    /** The column that it starts sorted by. `-revenue` is descending. */
    sort?: string
    /** Also names the CSV file. */
    title?: string
    /** The most that it grows to before it scrolls. */
    height?: number
    /** No filter, buttons or checkboxes. Its cells wrap to fit the card, and it grows to 800 px. */
    plain?: boolean
    /** Gets the selected rows. */
    onSelect?: (rows: Any[]) => void
    onRowClick?: (row: Any) => void
    className?: string
  }
  export function DataTable(props: DataTableProps): ReactNode

  export interface DiagramProps {
    /** Mermaid text. */
    source?: string
    /** The same as `source`. */
    children?: ReactNode
    title?: string
    /** The ids of nodes to mark. */
    highlight?: string | readonly string[]
    className?: string
  }
  export function Diagram(props: DiagramProps): ReactNode

  export interface ListingProps {
    /** The default follows from the extension in `title`. */
    language?: string
    /** The same as `language`. */
    lang?: string
    title?: string
    /** The most that it grows to before it scrolls. */
    height?: number
    className?: string
  }

  export interface CodeProps extends ListingProps {
    source?: string
    /** The same as `source`. */
    code?: string
    /** The same as `source`. */
    children?: ReactNode
    /** Lines to mark, counted from 1: `3`, `[1, 4]` or `"2-5,8"`. */
    highlight?: number | string | readonly number[]
    lineNumbers?: boolean
    /** For a command's output: plain text that wraps, with its end in view as it grows. */
    log?: boolean
  }
  export function Code(props: CodeProps): ReactNode

  export interface DiffProps extends ListingProps {
    before?: string
    after?: string
    /** A unified diff, in place of `before` and `after`. */
    patch?: string
    /** Unchanged lines around each change. The default is 3. */
    context?: number
  }
  export function Diff(props: DiffProps): ReactNode

  export interface SortableProps<Item> {
    items?: readonly Item[]
    /** Gets the items in their new order. Without it, the list keeps its own order. */
    onChange?: (items: Item[]) => void
    /** The default shows an item's text, or its `label`, `title`, `name` or `text`. */
    children?: (item: Item, index: number) => ReactNode
    label?: string
    disabled?: boolean
    className?: string
  }
  export function Sortable<Item>(props: SortableProps<Item>): ReactNode

  export interface FileDropProps {
    onFile?: (file: File) => void
    /** Lets the reader choose several. */
    onFiles?: (files: File[]) => void
    /** Gets each file's text, read as UTF-8. */
    onText?: (text: string, file: File) => void
    /** As on a file input: `.csv,image/*`. */
    accept?: string
    multiple?: boolean
    /** In bytes. */
    maxSize?: number
    label?: ReactNode
    /** The same as `label`. */
    children?: ReactNode
    disabled?: boolean
    className?: string
  }
  export function FileDrop(props: FileDropProps): ReactNode

  export interface CopyButtonProps {
    text?: string | number | (() => string)
    /** The same as `text`. */
    value?: CopyButtonProps['text']
    label?: ReactNode
    /** The same as `label`. */
    children?: ReactNode
    disabled?: boolean
    className?: string
  }
  export function CopyButton(props: CopyButtonProps): ReactNode
}
