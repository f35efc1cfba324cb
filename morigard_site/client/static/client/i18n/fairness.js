import { translated } from "../core/language.js";

export const words = translated(
  {
    checking: "Checking the draw…",
    verdicts: {
      fair: "Fair draw, checked",
      consistent: "Draw partly checked",
      failed: "The draw failed the check",
      unchecked: "Draw not checked",
    },
    meanings: {
      fair: "The server fixed its secret before it saw your browser’s random number, so neither could choose the outcome. Your browser has now repeated the draw.",
      consistent:
        "The proof agrees with itself. But this browser has no notes to hold it against, as happens when the draw was made elsewhere. If you have just made it here, do not trust it.",
      failed:
        "The server’s answer does not agree with what it promised. Save the proof and show it to whoever runs this site.",
      unchecked:
        "This browser could not repeat the draw. That takes WebCrypto, which browsers offer only over HTTPS, and a connection to the server.",
    },
    checks: {
      form: "The proof is whole and can be read.",
      secret: "Each revealed secret matches its commitment.",
      note: "The draw used the commitment noted here and what was sent with it.",
      terms: "The mode and the kind of opponent were as agreed.",
      pool: "It drew from exactly the cards that you lacked.",
      deck: "The deck was the whole starter deck.",
      cards: "Repeating the draw gives the same five cards.",
      gifts: "Each completed race, and no other, brought its divine card.",
      noGifts: "It brought no divine card, as an expansion has none.",
      deal: "Repeating the draw gives the same lot and the same hands.",
      played: "Every card played came from those hands.",
    },
    untrue: "Not true:",
    elsewhere: "To check it without this page, save the proof and run:",
    save: "Save the proof",
  },
  {
    checking: "Проверяем жребий…",
    verdicts: {
      fair: "Честность проверена",
      consistent: "Проверено частично",
      failed: "Проверка не пройдена",
      unchecked: "Не проверено",
    },
    meanings: {
      fair: "Сервер загадал секрет раньше, чем увидел случайное число вашего браузера, поэтому выбрать исход не мог никто. Браузер повторил розыгрыш сам.",
      consistent:
        "В доказательстве всё сходится. Но у этого браузера нет своих записей для сверки: так бывает, когда розыгрыш прошёл не в нём. Если же вы только что провели его здесь, не доверяйте результату.",
      failed:
        "Ответ сервера расходится с тем, что он обещал. Сохраните доказательство и покажите его владельцам сайта.",
      unchecked:
        "Браузер не смог повторить розыгрыш. Для этого нужны WebCrypto, доступный только по HTTPS, и связь с сервером.",
    },
    checks: {
      form: "Доказательство цело и читается.",
      secret: "Каждый раскрытый секрет соответствует своему хешу.",
      note: "В розыгрыше учтены записанный здесь хеш и отправленные с ним данные.",
      terms: "Режим и вид соперника не подменены.",
      pool: "Выбор шёл ровно из тех карт, которых у вас не было.",
      deck: "Раздавали из полной стартовой колоды.",
      cards: "Повторный розыгрыш даёт те же пять карт.",
      gifts: "Божественные карты выданы ровно за собранные расы.",
      noGifts: "Божественных карт не выдано: в дополнениях их нет.",
      deal: "Повторный розыгрыш даёт тот же жребий и ту же раздачу.",
      played: "Все сыгранные карты — из этой раздачи.",
    },
    untrue: "Не подтвердилось:",
    elsewhere: "Чтобы проверить без этой страницы, сохраните доказательство и выполните:",
    save: "Сохранить доказательство",
  },
);
