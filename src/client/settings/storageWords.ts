// What the Storage settings say.
import { defineWords } from '../ui/words.ts'

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`
  return bytes < 1024 ** 2 ? `${(bytes / 1024).toFixed(1)} KB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`
}

const deletedChats = (count: number): string => `${count} deleted ${count === 1 ? 'chat' : 'chats'}`

export const useWords = defineWords({
  en: {
    storage: 'Storage',
    measuring: 'Measuring…',
    retry: 'Try again',
    total: (size: string, folder: string) => `${size} in ${folder}`,
    leftOver: (count: number, size: string) => `${deletedChats(count)} left ${size} behind.`,
    noneLeft: 'Nothing is known to belong to a deleted chat.',
    clear: 'Clear deleted chats',
    question: (count: number) =>
      `Delete the stored values, allowed commands and set-aside files of ${deletedChats(count)}? This cannot be undone. Canvases are not touched.`,
    cancel: 'Cancel',
    confirm: 'Delete for good',
    cleared: (count: number, size: string) => `Cleared ${size} of ${deletedChats(count)}.`,
    chats: 'By chat',
    canvases: 'By canvas',
    others: 'Everything else',
    untitled: { kept: 'Untitled chat', deleted: 'Deleted chat', unknown: 'Chat not found' },
    unknown: 'It may still exist, so it is kept',
    inTrash: 'Under Deleted canvases',
    notOnDisk: 'Not on disk now',
    values: (size: string) => `Values ${size}`,
    versions: (size: string) => `Versions ${size}`,
    pictures: (size: string) => `Pictures ${size}`,
    setAside: (count: number) => `${count} set-aside ${count === 1 ? 'file' : 'files'}`,
    all: (count: number) => `Show all ${count}`,
    fewer: 'Show fewer',
    folders: {
      packages: 'Downloaded packages',
      backups: 'Backups made by doctor',
      library: 'Your library',
      catalog: 'Pins and last use of canvases',
      names: 'Earlier names of canvases',
      state: 'Values with no known owner',
      versions: 'Versions with no known owner',
    } as Record<string, string>,
  },
  zh: {
    storage: '存储',
    measuring: '正在统计…',
    retry: '重试',
    total: (size, folder) => `共 ${size}，位于 ${folder}`,
    leftOver: (count, size) => `${count} 个已删除的对话留下了 ${size}。`,
    noneLeft: '没有确定属于已删除对话的数据。',
    clear: '清理已删除的对话',
    question: count => `删除 ${count} 个已删除对话保存的值、已允许的命令和另存的文件？此操作无法撤销，画布不受影响。`,
    cancel: '取消',
    confirm: '永久删除',
    cleared: (count, size) => `已清理 ${count} 个已删除对话的 ${size}。`,
    chats: '按对话',
    canvases: '按画布',
    others: '其他',
    untitled: { kept: '未命名的对话', deleted: '已删除的对话', unknown: '找不到的对话' },
    unknown: '它可能仍然存在，因此保留',
    inTrash: '在“已删除的画布”中',
    notOnDisk: '目前不在磁盘上',
    values: size => `值 ${size}`,
    versions: size => `版本 ${size}`,
    pictures: size => `缩略图 ${size}`,
    setAside: count => `${count} 个另存的文件`,
    all: count => `显示全部 ${count} 项`,
    fewer: '收起',
    folders: {
      packages: '已下载的软件包',
      backups: 'doctor 的备份',
      library: '我的库',
      catalog: '画布的置顶和最近使用记录',
      names: '画布的旧名称',
      state: '归属不明的值',
      versions: '归属不明的版本',
    },
  },
})
