// A whole fake host, and the services that each of dsh's profiles offers of it.
import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import type * as Scope from 'effect/Scope'
import type { SettingsValues } from '../../contract/settings.ts'
import { Fs } from '../../services/host/Fs.ts'
import type { AnyTag } from '../../services/Graph.ts'
import { Home } from '../../services/host/Home.ts'
import { Listener } from '../../services/host/Listener.ts'
import { Llm } from '../../services/host/Llm.ts'
import { ModelTools } from '../../services/host/ModelTools.ts'
import { McpTools } from '../../services/host/McpTools.ts'
import { Plugins } from '../../services/host/Plugins.ts'
import { Prompt } from '../../services/host/Prompt.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Sessions } from '../../services/host/Sessions.ts'
import { Settings } from '../../services/host/Settings.ts'
import { Shell } from '../../services/host/Shell.ts'
import { Skills } from '../../services/host/Skills.ts'
import { ToolCalls } from '../../services/host/ToolCalls.ts'
import { Turns } from '../../services/host/Turns.ts'
import { WebSearch } from '../../services/host/WebSearch.ts'
import { type FakeChat, fakeSandboxPolicy, fakeSessions } from './chats.ts'
import { fakeFs } from './fs.ts'
import { type FakeModelTools, fakeModelTools } from './modelTools.ts'
import { type FakePlugins, fakePlugins } from './plugins.ts'
import {
  type FakeLlm,
  fakeLlm,
  type FakeMcpTools,
  fakeMcpTools,
  type FakeShell,
  fakeShell,
  type FakeWebSearch,
  fakeWebSearch,
} from './scripted.ts'
import { type FakeSettings, fakeSettings } from './settings.ts'
import { type FakePrompt, fakePrompt, type FakeSkills, fakeSkills } from './teaching.ts'
import { type FakeToolCalls, fakeToolCalls } from './toolCalls.ts'
import { type FakeTurns, fakeTurns } from './turns.ts'
import { type FakeWire, fakeWire } from './wire.ts'

export interface FakeHost {
  /** The id of the one chat that it starts with, which may write in `workspace`. */
  readonly chat: string
  readonly chats: Map<string, FakeChat>
  /** Real folders, side by side in a temporary one. `home` is Home's folder, and does not exist yet. */
  readonly workspace: string
  readonly home: string
  readonly settings: FakeSettings
  readonly prompt: FakePrompt
  readonly skills: FakeSkills
  readonly turns: FakeTurns
  readonly toolCalls: FakeToolCalls
  readonly modelTools: FakeModelTools
  readonly shell: FakeShell
  readonly llm: FakeLlm
  readonly web: FakeWebSearch
  readonly mcp: FakeMcpTools
  readonly plugins: FakePlugins
  readonly wire: FakeWire
}

/** Its folders are removed when the Scope closes. */
export const fakeHost = (settings?: Partial<SettingsValues>): Effect.Effect<FakeHost, never, Scope.Scope> =>
  Effect.gen(function* () {
    const root = yield* Effect.acquireRelease(
      Effect.sync(() => realpathSync(mkdtempSync(join(tmpdir(), 'dsh-fake-')))),
      made => Effect.promise(() => rm(made, { recursive: true, force: true })),
    )
    const workspace = join(root, 'workspace')
    mkdirSync(workspace)
    const chat = 'chat-1'
    return {
      chat,
      chats: new Map([[chat, { workspaceRoot: workspace, mode: 'workspace-write' }]]),
      workspace,
      home: join(root, 'home'),
      settings: fakeSettings(settings),
      prompt: fakePrompt(),
      skills: fakeSkills(),
      turns: fakeTurns(),
      toolCalls: fakeToolCalls(),
      modelTools: fakeModelTools(chat),
      shell: fakeShell(),
      llm: fakeLlm(),
      web: fakeWebSearch(),
      mcp: fakeMcpTools(),
      plugins: fakePlugins(),
      wire: fakeWire(),
    }
  })

export interface Provision {
  readonly tag: AnyTag
  readonly layer: Layer.Layer<never, unknown>
}

export const provision = <I, S>(tag: Context.Tag<I, S>, service: NoInfer<S>): Provision => ({
  tag,
  layer: Layer.succeed(tag, service),
})

export type Profile = (host: FakeHost) => readonly Provision[]

/** A host with a prompt and chats, and no tools. */
export const minimal: Profile = host => [
  provision(Settings, host.settings),
  provision(Home, { folder: host.home }),
  provision(Prompt, host.prompt),
  provision(Sessions, fakeSessions(host.chats)),
  provision(Turns, host.turns),
  provision(Plugins, host.plugins),
]

/** Everything but a page. */
export const headless: Profile = host => [
  ...minimal(host),
  provision(Skills, host.skills),
  provision(SandboxPolicy, fakeSandboxPolicy(host.chats)),
  provision(Fs, fakeFs()),
  provision(ToolCalls, host.toolCalls),
  provision(ModelTools, host.modelTools),
  provision(Shell, host.shell),
  provision(Llm, host.llm),
  provision(WebSearch, host.web),
  provision(McpTools, host.mcp),
]

export const web: Profile = host => [...headless(host), provision(Listener, host.wire)]

/** `web` on a Windows machine that has only the PowerShell that Windows comes with. */
export const windows: Profile = host => [
  ...web(host).filter(({ tag }) => tag !== Shell),
  provision(Shell, { ...host.shell, dialect: () => 'powershell' }),
]
