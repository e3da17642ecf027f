// A Parquet file, one column at a time.
import { parquetMetadata, parquetRead, parquetSchema, type SchemaElement } from 'hyparquet'
import { compressors } from 'hyparquet-compressors'
import type { Values } from './values.ts'

function dateTypeOf({ converted_type: converted, logical_type: logical, type }: SchemaElement): string | undefined {
  if (converted === 'DATE' || logical?.type === 'DATE') return 'DATE'
  return type === 'INT96' || (logical?.type === 'TIMESTAMP' && !logical.isAdjustedToUTC) ? 'TIMESTAMP' : undefined
}

export function valuesOfParquet(file: ArrayBuffer): Values {
  const metadata = parquetMetadata(file)
  const elements = parquetSchema(metadata).children.map(({ element }) => element)
  return {
    names: elements.map(({ name }) => name),
    dateType: at => dateTypeOf(elements[at]!),
    async read(at) {
      const { name, scale } = elements[at]!
      let values: unknown[] = []
      const onComplete = (rows: unknown[][]): void => void (values = rows.map(row => row[0]))
      await parquetRead({ file, metadata, compressors, columns: [name], onComplete })
      // The library multiplies a decimal by a power of ten, which leaves 12.340000000000002.
      return scale ? values.map(value => (typeof value === 'number' ? Number(value.toFixed(scale)) : value)) : values
    },
  }
}
