// Everything that the node half does.
import type { Feature } from '../services/Graph.ts'
import { CANVAS_FEATURES } from './canvas/features.ts'
import { CAPABILITY_FEATURES } from './capabilities/features.ts'
import * as Export from './export/feature.ts'
import * as Packages from './packages/feature.ts'
import { REPAIR_FEATURES } from './repair/features.ts'
import * as Settings from './settings/serve.ts'
import { STATE_FEATURES } from './state/features.ts'
import * as Stores from './stores/Stores.ts'
import { TEACHING_FEATURES } from './teaching/features.ts'
import * as Assets from './transport/assets.ts'
import * as Router from './transport/Router.ts'

export const FEATURES: readonly Feature[] = [
  Router.feature,
  Assets.feature,
  Settings.feature,
  ...CAPABILITY_FEATURES,
  ...TEACHING_FEATURES,
  Stores.feature,
  Packages.feature,
  Export.feature,
  ...STATE_FEATURES,
  ...CANVAS_FEATURES,
  ...REPAIR_FEATURES,
]
