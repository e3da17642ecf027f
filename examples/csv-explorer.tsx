// Groups, charts and searches a data file of the workspace, or one that the reader drops on it.
import { useQuery } from '$dsh/data'
import { readdir } from '$dsh/fs'
import { Chart, DataTable, FileDrop, Stat } from '$dsh/ui'

const field = 'h-9 min-w-0 rounded-lg border border-line-2 bg-layer px-2 text-label'

export default function CsvExplorer() {
  const [paths, setPaths] = useState<string[]>([])
  const [chosen, setChosen] = useState<string | File>()
  const [search, setSearch] = useState('')
  useEffect(() => {
    readdir('.').then(
      entries => setPaths(entries.map(entry => entry.name).filter(name => /\.(csv|tsv|jsonl|parquet|xlsx)$/i.test(name))),
      () => setPaths([]),
    )
  }, [])
  const file = chosen ?? paths[0]
  const name = file instanceof File ? file.name : file

  return (
    <div className="grid gap-3">
      <div className="grid gap-2 @[30rem]:grid-cols-2">
        <input
          aria-label="Search"
          placeholder="Search every column"
          className={field}
          value={search}
          onChange={event => setSearch(event.target.value)}
        />
        <select
          aria-label="File"
          className={field}
          value={typeof file === 'string' ? file : ''}
          onChange={event => setChosen(event.target.value)}
        >
          {typeof file !== 'string' && <option value="">{name ?? 'No data file in the workspace'}</option>}
          {paths.map(path => (
            <option key={path}>{path}</option>
          ))}
        </select>
      </div>
      {file && <Explore key={name} file={file} search={search} />}
      <FileDrop accept=".csv,.tsv,.json,.jsonl,.parquet,.xlsx" onFile={setChosen} />
    </div>
  )
}

// A column's name cannot be a parameter, so it is quoted. What the reader types always is one.
const quoted = (column: string) => `"${column.replaceAll('"', '""')}"`

function Explore({ file, search }: { file: string | File; search: string }) {
  const [picked, setPicked] = useState({ group: '', measure: '' })
  const tables = { t: file }
  const schema = useQuery('DESCRIBE t', { tables })
  const columns = schema.rows.map(row => row.column_name)
  const typed = (types: RegExp) => schema.rows.filter(row => types.test(row.column_type)).map(row => row.column_name)
  const numbers = typed(/^(BIGINT|DOUBLE)$/)
  const group = picked.group || typed(/^VARCHAR$/)[0] || columns[0]
  const measure = picked.measure ? `sum(${quoted(picked.measure)})` : 'count(*)'
  const label = picked.measure ? `Total ${picked.measure}` : 'Rows'

  const found = `FROM t WHERE $search = '' OR ${columns.map(column => `contains(lower(${quoted(column)}::VARCHAR), $search)`).join(' OR ')}`
  const options = { tables, params: { search: search.trim().toLowerCase() } }
  const totals = useQuery(
    group && `SELECT count(*) AS rows, count(DISTINCT ${quoted(group)}) AS groups, ${measure} AS total ${found}`,
    options,
  )
  const top = useQuery(
    group && `SELECT ${quoted(group)}::VARCHAR AS name, ${measure} AS total ${found} GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 12`,
    options,
  )
  const first = useQuery(group && `${found} LIMIT 1000`, options)

  if (schema.error)
    return (
      <p role="alert" className="whitespace-pre-wrap text-danger">
        {schema.error.message}
      </p>
    )
  return (
    <>
      <div className="grid grid-cols-2 gap-2">
        <label className="grid gap-1 text-sm text-muted">
          Group by
          <select className={field} value={group ?? ''} onChange={event => setPicked({ ...picked, group: event.target.value })}>
            {columns.map(column => (
              <option key={column}>{column}</option>
            ))}
          </select>
        </label>
        <label className="grid gap-1 text-sm text-muted">
          Measure
          <select
            className={field}
            value={picked.measure}
            onChange={event => setPicked({ ...picked, measure: event.target.value })}
          >
            <option value="">Count of rows</option>
            {numbers.map(column => (
              <option key={column} value={column}>
                Total {column}
              </option>
            ))}
          </select>
        </label>
        <Stat label={label} value={totals.rows[0]?.total} />
        <Stat label={group ? `Values of ${group}` : 'Values'} value={totals.rows[0]?.groups} />
      </div>
      <Chart type="bar" data={top} loading={schema.loading || top.loading} x="name" y={{ total: label }} />
      <DataTable
        rows={first}
        loading={schema.loading || first.loading}
        title={totals.rows[0]?.rows > 1000 ? 'The first 1,000 rows' : 'All rows'}
        height={280}
      />
    </>
  )
}
