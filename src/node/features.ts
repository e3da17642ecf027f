// Everything that the node half does.
import type { Feature } from '../services/Graph.ts'
import * as Asking from './asking/features.ts'
import * as Attachments from './attachments/features.ts'
import * as Canvas from './canvas/features.ts'
import * as Capabilities from './capabilities/features.ts'
import * as Export from './export/features.ts'
import * as Inspection from './inspection/features.ts'
import * as Packages from './packages/features.ts'
import * as Repair from './repair/features.ts'
import * as Settings from './settings/features.ts'
import * as Sharing from './sharing/features.ts'
import * as State from './state/features.ts'
import * as Storage from './storage/features.ts'
import * as Stores from './stores/Stores.ts'
import * as Teaching from './teaching/features.ts'
import * as Versions from './versions/features.ts'
import * as Assets from './transport/assets.ts'
import * as Router from './transport/Router.ts'

export const FEATURES: readonly Feature[] = [
  Router.feature,
  Assets.feature,
  ...Settings.features,
  ...Capabilities.features,
  ...Teaching.features,
  Stores.feature,
  ...Packages.features,
  ...Export.features,
  ...State.features,
  ...Canvas.features,
  ...Sharing.features,
  ...Storage.features,
  ...Versions.features,
  ...Repair.features,
  ...Attachments.features,
  ...Inspection.features,
  ...Asking.features,
]
