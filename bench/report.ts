// A benchmark's rows, and how they are printed: medians with their spread, each beside its baseline.

export const DISPLAY_FRAME_MS = 1000 / 60

export interface Row {
  readonly measure: string
  readonly unit: string
  readonly ours: readonly number[]
  readonly baseline?: { readonly name: string; readonly samples: readonly number[] }
  /** What the figures come to, and what is aimed at. */
  readonly result: string
  readonly target: string
  readonly met: boolean
}

export function quantile(samples: readonly number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b)
  const at = share * (sorted.length - 1)
  const below = sorted[Math.floor(at)] ?? Number.NaN
  return below + (sorted[Math.ceil(at)]! - below) * (at % 1)
}

export const median = (samples: readonly number[]): number => quantile(samples, 0.5)

export const figure = (value: number): string => String(Number(value.toPrecision(3)))

/** The median, then the least and the most. */
export const spread = (samples: readonly number[]): string =>
  figure(median(samples)) + (samples.length > 1 ? ` (${figure(Math.min(...samples))} to ${figure(Math.max(...samples))})` : '')

export const HEAD = '| Measure | Ours | Baseline | Result | Target | Met |\n|---|---|---|---|---|---|'

export function line({ measure, unit, ours, baseline, result, target, met }: Row): string {
  const against = baseline ? `${baseline.name}: ${spread(baseline.samples)} ${unit}` : ''
  return `| ${[measure, `${spread(ours)} ${unit}`, against, result, target, met ? 'yes' : 'no'].join(' | ')} |`
}

export async function repeat<A>(runs: number, work: (run: number) => Promise<A>): Promise<A[]> {
  const results: A[] = []
  for (let run = 0; run < runs; run++) results.push(await work(run))
  return results
}
