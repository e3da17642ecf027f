// The node side of what a card can do.
import type { Feature } from '../../services/Graph.ts'
import * as commands from './commands.ts'
import * as files from './files.ts'
import * as model from './model.ts'
import * as search from './search.ts'

export const features: readonly Feature[] = [files.feature, commands.feature, model.feature, search.feature]
