// The stated limits. Input past one is refused at once, with an error that names it.
const MB = 1024 * 1024

export const LIMITS = {
  /** All of one card's source, in bytes. */
  sourceBytes: MB,
  /** Brackets and elements inside one another. The compiler, or the browser's own parser, can run out of stack from about twice this. */
  nesting: 500,
  /** One file read or written by a card. */
  fileBytes: 8 * MB,
  /** One store of persisted state. */
  storeBytes: 5 * MB,
  /** All stores of persisted state together. */
  allStoresBytes: 512 * MB,
  /** Files and folders in one canvas's own folder. */
  canvasFiles: 500,
  /** The versions that are kept of one canvas, and the room for those of all canvases. */
  canvasVersions: 50,
  allVersionsBytes: 256 * MB,
  /** The pictures of all canvases, which their list shows. */
  allPicturesBytes: 64 * MB,
  /** A shared canvas: its ZIP, and also all that the ZIP unpacks to. */
  zipBytes: 16 * MB,
  /** The entries of such a ZIP. macOS adds one for each file and folder. */
  zipEntries: 2000,
  /** How many times its own size a ZIP may unpack to. One that unpacks to `zipRatioFromBytes` or less may have any ratio. */
  zipRatio: 100,
  zipRatioFromBytes: 2 * MB,
  /** The cards and canvases in the personal library. */
  libraryItems: 500,
  /** How long a loop may hold a card's thread. */
  loopMs: 2000,
  /** How long a command may run. */
  commandMs: 15_000,
  /** A command's text, and what is kept of its standard output. */
  commandBytes: 100 * 1024,
  commandOutputBytes: MB,
  /** The output of `spawn` that may wait for a card's loop. */
  commandBacklogCharacters: 2 * MB,
  /** The commands that are allowed for good, for one card. */
  rememberedCalls: 100,
  /** The prompt and system text of one model call, together. */
  promptBytes: MB,
  /** The arguments of one call to an MCP tool, as JSON. The reader is shown them all. */
  toolArgumentBytes: 100 * 1024,
  /** How long another plugin's call may run, unless it sets its own limit. */
  extensionCallMs: 15_000,
  /** What another plugin may add to the system prompt. */
  teachingCharacters: 4000,
  /** One search query. */
  queryBytes: 4 * 1024,
  /** How many of each the node half runs at once, for all cards. Up to `waitingCalls` more of each wait their turn. */
  concurrentCommands: 4,
  concurrentLongCommands: 16,
  concurrentModelCalls: 4,
  concurrentSearches: 4,
  concurrentReads: 8,
  concurrentToolCalls: 4,
  concurrentExtensionCalls: 8,
  concurrentExtensionStreams: 32,
  waitingCalls: 200,
  /** The JSON of one call to the node half. A file at its limit fits, even if every character is escaped. */
  callBytes: 64 * MB,
  /** Calls that one card may make at once, and how many a second it gets after that. */
  callBurst: 200,
  callsPerSecond: 50,
  /** One message that a card sends for the reader. */
  messageCharacters: 100_000,
  /** The JSON that goes with such a message, or that a form submits. */
  dataBytes: 100 * 1024,
  /** What the model is told about changed state, with one message. */
  sharedStateBytes: 2048,
  /** A package from the CDN: one file of it, all of it, and how many files. */
  packageFileBytes: 8 * MB,
  packageBytes: 24 * MB,
  packageFiles: 1000,
  /** How long the CDN may take to start an answer. esm.sh sends nothing for up to 30 s while it builds, and then answers 408. */
  packageAnswerMs: 40_000,
  /** How long it may pause within an answer, and how long a whole package may take. */
  packageSilenceMs: 10_000,
  packageMs: 300_000,
  /** All fetched packages on disk, and all of their licence notices. */
  packageCacheBytes: 200 * MB,
  licenceCacheBytes: 8 * MB,
  /** What the model is told about broken cards, in one notice. */
  reportCharacters: 6000,
  /** One answer of `inspect_card`: its time, its text, and its text when that is a card's source. */
  inspectionMs: 10_000,
  inspectionBytes: 4000,
  sourceAnswerBytes: 40_000,
  /** How long a complete card may show nothing, unless it waits for a call. */
  blankMs: 3000,
} as const

export const megabytes = (bytes: number): string => `${bytes / MB} MB`
export const byteLength = (text: string): number => new TextEncoder().encode(text).length
