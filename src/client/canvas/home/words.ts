// What the home of the canvases says.
import { READ_ONLY } from '../../../contract/calls/canvas.ts'
import { NAME_TAKEN } from '../../../contract/calls/home.ts'
import { nameFault, nearestCanvasId, whyNotCanvas } from '../../../contract/canvasNames.ts'
import type { Failure } from '../../../contract/errors.ts'
import { defineWords } from '../../ui/words.ts'

const FAULTS_ZH = { empty: '名称为空', slash: '名称含有斜杠', dot: '名称含有句点', space: '名称含有空格' }

export const useWords = defineWords({
  en: {
    search: 'Search canvases',
    workspace: 'Workspace',
    empty: 'No canvases in this workspace yet. Ask the model for one, or save a card as a canvas.',
    noMatch: 'No canvas matches that.',
    more: (count: number) => `Show more (${count})`,
    used: (when: string) => `Used ${when}`,
    changed: (when: string) => `Changed ${when}`,
    justNow: 'just now',
    menu: 'Canvas menu',
    pin: 'Pin',
    rename: 'Rename',
    duplicate: 'Duplicate',
    delete: 'Delete',
    newName: 'New name',
    cancel: 'Cancel',
    dismiss: 'Dismiss',
    undo: 'Undo',
    wasDeleted: (id: string) => `Deleted ${id}.`,
    restoredAs: (id: string) => `Its name was taken, so it is back as ${id}.`,
    misnamed: 'Files that cannot be canvases',
    whyNot: whyNotCanvas,
    deleted: (count: number) => `Deleted canvases (${count})`,
    deletedAt: (when: string) => `Deleted ${when}`,
    restore: 'Restore',
    purge: 'Delete for good',
    confirmPurge: (id: string) => `Delete ${id} for good, with its values and versions? This cannot be undone.`,
    moved: (count: number, path: string) =>
      `This workspace seems to have moved. The values and versions of ${count === 1 ? '1 canvas' : `${count} canvases`} are still kept under ${path}.`,
    takeAlong: 'Bring them here',
    leave: 'Leave them',
    closeTab: (id: string) => `Close the ${id} tab`,
    taken: 'That name is taken.',
    readOnly: 'Nothing was changed: this chat is read-only.',
  },
  zh: {
    search: '搜索画布',
    workspace: '工作区',
    empty: '这个工作区还没有画布。可以让模型做一个，或把卡片存为画布。',
    noMatch: '没有匹配的画布。',
    more: count => `显示更多（${count}）`,
    used: when => `${when}使用`,
    changed: when => `${when}修改`,
    justNow: '刚刚',
    menu: '画布菜单',
    pin: '置顶',
    rename: '重命名',
    duplicate: '创建副本',
    delete: '删除',
    newName: '新名称',
    cancel: '取消',
    dismiss: '关闭',
    undo: '撤销',
    wasDeleted: id => `已删除 ${id}。`,
    restoredAs: id => `原名称已被占用，已恢复为 ${id}。`,
    misnamed: '无法作为画布的文件',
    whyNot(name) {
      const fault = nameFault(name)
      return fault && `“${name}”不能作为画布：${FAULTS_ZH[fault]}。可以改用“${nearestCanvasId(name)}”。`
    },
    deleted: count => `已删除的画布（${count}）`,
    deletedAt: when => `${when}删除`,
    restore: '恢复',
    purge: '永久删除',
    confirmPurge: id => `永久删除 ${id} 及其数据和版本？此操作无法撤销。`,
    moved: (count, path) => `这个工作区似乎被移动过。${count} 个画布的数据和版本仍保存在 ${path} 名下。`,
    takeAlong: '迁移到这里',
    leave: '不迁移',
    closeTab: id => `关闭标签 ${id}`,
    taken: '该名称已被占用。',
    readOnly: '未作更改：当前对话是只读的。',
  },
})

/** The failures that a reader will meet are in their language. Any other is the host's own message. */
export function useExplain(): (error: unknown) => string {
  const words = useWords()
  return error => {
    const { code, message } = error as Failure
    return { [NAME_TAKEN]: words.taken, [READ_ONLY]: words.readOnly }[code] ?? message
  }
}
