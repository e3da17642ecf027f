// What `dsh-live-ui eval` and the probe that it loads into dsh tell each other.

export interface ProbeConfig {
  /** The file to which each `Answer` is appended, as a line of JSON. */
  readonly log: string
  /** The replies of the earlier turns, which the probe gives in the model's place. */
  readonly replies: readonly string[]
  /** The reader's messages after the first. The last of them is the request that is measured. */
  readonly messages: readonly string[]
}

/** One request that went to the model. */
export interface Answer {
  readonly model: string
  /** False for a subagent's, or the host's own. */
  readonly ofChat: boolean
  /** Whether the request told the model about cards. */
  readonly taught: boolean
  readonly texts: readonly string[]
  readonly calls: readonly { readonly name: string; readonly args: string }[]
  /** The host's word for how it ended, such as `stop`, `tool-calls`, `max-tokens` or `error`. */
  readonly finish: string
  /** `input` includes cached tokens. Absent if the provider gave no count. */
  readonly tokens?: { readonly input: number; readonly output: number }
}
