// Writes patches, for tests of what applies them.

export const block = (search: string, replace: string, width = 7) =>
  `${'<'.repeat(width)} SEARCH\n${search}\n${'='.repeat(width)}\n${replace}\n${'>'.repeat(width)} REPLACE`

export const patchFence = (body: string, id?: string) => `\`\`\`\`ui4a/patch${id ? ` id=${id}` : ''}\n${body}\n\`\`\`\``
export const namedFence = (source: string, id: string) => `\`\`\`\`ui4a/tsx id=${id}\n${source}\n\`\`\`\``
