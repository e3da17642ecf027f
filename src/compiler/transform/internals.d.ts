// Types for the files inside sucrase, which it ships in a folder of their own.

declare module 'sucrase/dist/parser/index.js' {
  export * from 'sucrase/dist/types/parser/index'
}
declare module 'sucrase/dist/parser/tokenizer/index.js' {
  export * from 'sucrase/dist/types/parser/tokenizer/index'
}
declare module 'sucrase/dist/parser/tokenizer/types.js' {
  export * from 'sucrase/dist/types/parser/tokenizer/types'
}
declare module 'sucrase/dist/parser/traverser/base.js' {
  export * from 'sucrase/dist/types/parser/traverser/base'
}
declare module 'sucrase/dist/parser/traverser/statement.js' {
  export * from 'sucrase/dist/types/parser/traverser/statement'
}
declare module 'sucrase/dist/TokenProcessor.js' {
  export { default } from 'sucrase/dist/types/TokenProcessor'
}
declare module 'sucrase/dist/transformers/RootTransformer.js' {
  export { default } from 'sucrase/dist/types/transformers/RootTransformer'
}
