// Everything that the node half does.
import type { Feature } from '../services/Graph.ts'
import * as Stores from './stores/Stores.ts'

export const FEATURES: readonly Feature[] = [Stores.feature]
