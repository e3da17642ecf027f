// Our own capability modules, in the order in which the prompt and the settings list them.
// Each folder has the definition in index.ts, and in frame.ts the module that a card imports.
import { ai } from './ai/index.ts'
import { chat } from './chat/index.ts'
import { data } from './data/index.ts'
import type { Capability } from './define.ts'
import { exec } from './exec/index.ts'
import { fs } from './fs/index.ts'
import { state } from './state/index.ts'
import { tools } from './tools/index.ts'
import { web } from './web/index.ts'

export const BUILT_IN_CAPABILITIES: readonly Capability[] = [chat, fs, data, exec, ai, web, tools, state]
