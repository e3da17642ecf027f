declare module '@babel/standalone' {
  export function transform(code: string, options: object): unknown
}
