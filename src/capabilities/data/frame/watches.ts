// Follows the files that the card's queries read.
import type { Stamp } from '../../../sql/transfer.ts'
import { createFileWatches } from '../../../utils/fileWatches.ts'
import { stream } from './calls.ts'

/** A stamp, or the code of the error that reading the file gives. */
export type FileState = Stamp | string

export const { knownState, watchFile } = createFileWatches<FileState>((path, options) => stream('watch', { path }, options))
