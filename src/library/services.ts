// `dsh-live-ui/services`: dsh's capabilities as Effect services, for other plugins. It loads in either half.
import * as Fs from '../layers/cordis/host/Fs.ts'
import * as Home from '../layers/cordis/host/Home.ts'
import * as Llm from '../layers/cordis/host/Llm.ts'
import * as ModelTools from '../layers/cordis/host/ModelTools.ts'
import * as McpTools from '../layers/cordis/host/McpTools.ts'
import * as Prompt from '../layers/cordis/host/Prompt.ts'
import * as SandboxPolicy from '../layers/cordis/host/SandboxPolicy.ts'
import * as Sessions from '../layers/cordis/host/Sessions.ts'
import * as Shell from '../layers/cordis/host/Shell.ts'
import * as Skills from '../layers/cordis/host/Skills.ts'
import * as ToolCalls from '../layers/cordis/host/ToolCalls.ts'
import * as Turns from '../layers/cordis/host/Turns.ts'
import * as WebSearch from '../layers/cordis/host/WebSearch.ts'
import * as Conversation from '../layers/cordis/page/Conversation.ts'
import * as Locale from '../layers/cordis/page/Locale.ts'
import * as Theme from '../layers/cordis/page/Theme.ts'

export {
  type CallContext,
  type CallQueue,
  type Capability,
  defineCapability,
  type NodeCall,
  nodeCall,
  type Situation,
  type Teaching,
} from '../capabilities/define.ts'
export type * from '../capabilities/LiveUi.ts'
export { CallError, denied, failed, type Failure } from '../contract/errors.ts'
export type { SettingsValues } from '../contract/settings.ts'
export type { Store } from '../utils/store.ts'
export type { CordisContext } from '../layers/cordis/context.ts'
export { hostCall } from '../layers/cordis/host/hostCall.ts'
export { type HostLayer, mount, type MountOptions, optional } from '../layers/cordis/optional.ts'
export { registered } from '../layers/registered.ts'
export { traced } from '../layers/traced.ts'
export type { ServiceFailure } from '../services/errors.ts'
export * from '../services/streams.ts'
export * from '../services/page/Conversation.ts'
export * from '../services/host/Fs.ts'
export { derived, type Feature, feature, type FeatureStatus, Graph } from '../services/Graph.ts'
export * from '../services/host/Home.ts'
export * from '../services/host/Llm.ts'
export * from '../services/host/ModelTools.ts'
export * from '../services/host/McpTools.ts'
export * from '../services/page/Locale.ts'
export { Prompt, type PromptPart } from '../services/host/Prompt.ts'
export * from '../services/host/SandboxPolicy.ts'
export * from '../services/host/Sessions.ts'
export * from '../services/host/Settings.ts'
export * from '../services/host/Shell.ts'
export * from '../services/host/Skills.ts'
export * from '../services/page/Theme.ts'
export * from '../services/host/ToolCalls.ts'
export * from '../services/host/Turns.ts'
export * from '../services/host/WebSearch.ts'

/** The cordis layers of a node half, for `mount`. Those that are functions take the plugin's name. */
export const hostLayers = {
  Fs: Fs.layer,
  Home: Home.layer,
  Llm: Llm.layer,
  ModelTools: ModelTools.layer,
  McpTools: McpTools.layer,
  Prompt: Prompt.layer,
  SandboxPolicy: SandboxPolicy.layer,
  Sessions: Sessions.layer,
  Shell: Shell.layer,
  Skills: Skills.layer,
  ToolCalls: ToolCalls.layer,
  Turns: Turns.layer,
  WebSearch: WebSearch.layer,
} as const

/** The cordis layers of a browser half. */
export const pageLayers = { Conversation: Conversation.layer, Locale: Locale.layer, Theme: Theme.layer } as const
