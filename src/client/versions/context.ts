// Lets what is drawn around an inline card know which version runs there.
import { createContext } from 'react'
import type { Version } from '../../markdown/versions.ts'

/** There is none for a canvas, a listing, or the preview of an earlier version. */
export const RunningVersion = createContext<Version | undefined>(undefined)
