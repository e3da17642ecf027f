// The subcommands. Each is loaded only when it is asked for.
import type { Command } from './command.ts'

export interface Entry {
  readonly summary: string
  readonly load: () => Promise<{ readonly command: Command }>
}

export const COMMANDS: Readonly<Record<string, Entry>> = {
  check: { summary: 'Find the faults of cards', load: () => import('./commands/check.ts') },
  doctor: { summary: 'Find out why dsh shows no cards, and mend it', load: () => import('./doctor/command.ts') },
  eval: { summary: 'Measure the prompt on your own model', load: () => import('./eval/command.ts') },
  ledger: { summary: 'Keep what the render check finds from getting worse', load: () => import('./commands/ledger.ts') },
  dev: { summary: 'Preview a card while you edit it', load: () => import('./commands/dev.ts') },
  export: { summary: 'Write a card as one HTML file', load: () => import('./commands/export.ts') },
  share: { summary: 'Write a canvas as one ZIP', load: () => import('./sharing/share.ts') },
  import: { summary: 'Add a shared canvas to a workspace', load: () => import('./sharing/import.ts') },
  library: { summary: 'Keep cards and canvases for use in any workspace', load: () => import('./sharing/library.ts') },
}
