// The modules that the frame itself answers. Every other bare import is a package.

export const REACT_MODULES = ['react', 'react/jsx-runtime', 'react-dom', 'react-dom/client'] as const

/** The capability modules and their named exports. Each also has a default export with the same members. */
export const DSH_MODULES = {
  '$dsh/chat': ['sendMessage'],
  '$dsh/fs': ['readFile', 'readBytes', 'readdir', 'writeFile'],
  '$dsh/exec': ['bash'],
  '$dsh/ai': ['streamText'],
  '$dsh/web': ['search'],
  '$dsh/state': ['usePersistedState'],
} as const

export const isProvided = (specifier: string): boolean =>
  specifier.startsWith('$dsh/') || (REACT_MODULES as readonly string[]).includes(specifier)
