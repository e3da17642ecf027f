// Preloaded into dsh. The 0.2.1 wheel holds this package, but not where the workspace controller looks for it, and without
// that controller the page never starts.
const { registerHooks } = require('node:module')

const NAME = '@deepseek-ai/dsh-host-directory-picker'
const url = `file:///snapshot/node/node_modules/@deepseek-ai/dsh/node_modules/${NAME}-browse/node_modules/${NAME}/lib/index.js`

function resolve(specifier, context, next) {
  try {
    return next(specifier, context)
  } catch (error) {
    if (specifier !== NAME) throw error
    return { url, format: 'module', shortCircuit: true }
  }
}

// NODE_OPTIONS also reaches a dsh that is not the wheel's, and the Node programs that dsh starts.
if (require('node:sea').isSea()) registerHooks({ resolve })
