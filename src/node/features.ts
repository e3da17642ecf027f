// Everything that the node half does.
import type { Feature } from '../services/Graph.ts'
import { CANVAS_FEATURES } from './canvas/features.ts'
import * as Packages from './packages/feature.ts'
import { STATE_FEATURES } from './state/features.ts'
import * as Stores from './stores/Stores.ts'

export const FEATURES: readonly Feature[] = [Stores.feature, Packages.feature, ...STATE_FEATURES, ...CANVAS_FEATURES]
