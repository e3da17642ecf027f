// Everything that the node half does.
import type { Feature } from '../services/Graph.ts'

export const FEATURES: readonly Feature[] = []
