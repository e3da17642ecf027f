// Every adapter of the node half.
import { SETTINGS_ID } from '../../../contract/settings.ts'
import type { HostLayer } from '../optional.ts'
import * as Fs from './Fs.ts'
import * as Home from './Home.ts'
import * as Listener from './Listener.ts'
import * as Llm from './Llm.ts'
import * as McpTools from './McpTools.ts'
import * as ModelTools from './ModelTools.ts'
import * as Plugins from './Plugins.ts'
import * as Prompt from './Prompt.ts'
import * as SandboxPolicy from './SandboxPolicy.ts'
import * as Sessions from './Sessions.ts'
import * as Settings from './Settings.ts'
import * as Shell from './Shell.ts'
import * as Skills from './Skills.ts'
import * as ToolCalls from './ToolCalls.ts'
import * as Turns from './Turns.ts'
import * as WebSearch from './WebSearch.ts'

/** `config` is the second argument of the plugin's `apply`. */
export const hostLayers = (config: unknown): readonly HostLayer[] => [
  Settings.layer(config),
  Home.layer(SETTINGS_ID),
  Prompt.layer,
  Skills.layer,
  Sessions.layer,
  SandboxPolicy.layer,
  Fs.layer,
  Shell.layer,
  Llm.layer,
  WebSearch.layer,
  Listener.layer,
  Turns.layer('dsh-live-ui'),
  ToolCalls.layer,
  ModelTools.layer,
  McpTools.layer,
  Plugins.layer,
]
