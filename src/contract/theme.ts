// The host's look, as a card receives it.

export interface ThemeSnapshot {
  readonly scheme: 'light' | 'dark'
  /** Every `--dsw-*` and `--ds-*` variable of the host's page, with its computed value. */
  readonly variables: Readonly<Record<string, string>>
}

export type Language = 'en' | 'zh'
