// What `dsh-live-ui eval` and the plugins that it loads into dsh tell each other.

export interface ProbeConfig {
  /** The files to which each `Answer` and each `ToolUse` is appended, as a line of JSON. */
  readonly answerLog: string
  readonly toolLog: string
  /** The workspace's canvas folder. Before each follow-up it is copied to `<copies>/<turn>`, with the number of the turn that ended. */
  readonly canvases: string
  readonly copies: string
  /** The replies of the earlier turns, which the probe gives in the model's place. */
  readonly replies: readonly string[]
  /** The reader's messages after the first. Those that have no reply above go to the model. */
  readonly messages: readonly string[]
}

/** One request that went to the model. */
export interface Answer {
  /** 0 for the case's request, 1 for its first follow-up, and so on. */
  readonly turn: number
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

/** A tool call that has ended. */
export interface ToolUse {
  readonly turn: number
  readonly name: string
  readonly args: unknown
  readonly failed: boolean
}

export interface JudgeConfig {
  /** The file to which each `JudgeAnswer` is appended, as a line of JSON. */
  readonly log: string
  /** Each is `provider/model`, or a model of the default provider. With none, the default model is the judge. */
  readonly judges: readonly string[]
  /** Holds the `Question` as JSON. Without it, the judges are only checked. */
  readonly questionFile?: string
}

export interface Question {
  readonly system: string
  /** A `png` is in base64. */
  readonly parts: readonly ({ readonly text: string } | { readonly png: string })[]
}

/** `judge` is `provider/model`. */
export type JudgeAnswer = { readonly judge: string } & ({ readonly text: string } | { readonly failure: string })
