// Every capability that the browser half takes from the host.
import type { HostLayer } from '../optional.ts'
import * as Conversation from './Conversation.ts'
import * as FileOpener from './FileOpener.ts'
import * as Listings from './Listings.ts'
import * as Locale from './Locale.ts'
import * as SettingsEditor from './SettingsEditor.ts'
import * as Sidebar from './Sidebar.tsx'
import * as Slots from './Slots.ts'
import * as Theme from './Theme.ts'
import * as Transport from './Transport.ts'

export const PAGE_LAYERS: readonly HostLayer[] = [
  Locale.layer,
  Theme.layer,
  Transport.layer,
  Conversation.layer,
  Slots.layer,
  Listings.layer,
  Sidebar.layer,
  FileOpener.layer,
  ...SettingsEditor.layers,
]
