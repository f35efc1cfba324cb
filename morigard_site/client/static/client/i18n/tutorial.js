/** @import { Clash } from "../core/types.js" */
import { translated } from "../core/language.js";

export const words = translated(
  {
    lessons: "Lessons",
    next: "Next",
    nextLesson: "Next lesson",
    playBot: "Play a bot",
    toInvite: "Back to the challenge",
    toShop: "Open a booster",
    place: {
      title: "Play a card",
      task: "Two players take turns to fill nine sectors. Pick one of your cards, then any free sector.",
      done: "That sector is yours. Your cards are green, with a shield and round numbers. Your opponent’s are red, with swords and pointed ones.",
    },
    capture: {
      title: "Capture",
      task: "Put your card beside the Baker. If your number on the touching side is greater than his, he is yours.",
      again: "No capture, but a weak card is never lost. Find a side where your number is the greater one.",
      done: "Captured! The Baker has changed colour, and his sector now counts for you.",
    },
    example: {
      title: "Three at once",
      task: "A card meets all its enemy neighbours in one move. Play the Zombie into the glowing gap.",
      done: "Two captures in one move. Undead and humans are hostile, and so are elves and mechanics. Only the card being played gets the +1.",
    },
    againstFairy: (/** @type {Clash} */ { attack, defence }) =>
      `To the left, the Zombie’s ${attack} beats the Fairy’s ${defence}. She is captured.`,
    againstDruid: (/** @type {Clash} */ { attack, defence }) =>
      `Above, the Zombie’s ${attack} is less than the Druid’s ${defence}. The Druid stays, and does not strike back.`,
    againstNun: (/** @type {Clash} */ { attack, bonus, defence }) =>
      `To the right it is ${attack} against ${defence}, and a tie takes nothing. But the undead are hostile to humans: ${attack} + ${bonus} beats ${defence}. The Nun is captured.`,
    revenge: {
      title: "Nothing is safe",
      task: "The Zombie is closed in for good, but your opponent wins the Nun back. Answer with the Baker: find a weak side.",
      again: "Nothing taken. Look for a small red number that faces a free sector.",
      done: "Well struck. Notice that a captured card does not attack its own neighbours: there are no chains.",
    },
    finish: {
      title: "Win the game",
      task: "When the board is full, whoever owns more sectors wins. You are behind 3:5. Only one of these cards can save you.",
      again: "A tie takes nothing, so you lose 4:5. Which race is hostile to the elves?",
      done: "5:4, and victory! Mechanics are hostile to elves, so 6 + 1 beat 6. That is all the rules. Ready for a real game?",
    },
  },
  {
    lessons: "Уроки",
    next: "Дальше",
    nextLesson: "Следующий урок",
    playBot: "Сыграть с ботом",
    toInvite: "Вернуться к вызову",
    toShop: "Открыть бустер",
    place: {
      title: "Первый ход",
      task: "Двое по очереди занимают девять секторов. Выберите свою карту, а затем любой свободный сектор.",
      done: "Сектор ваш. Ваши карты — зелёные, со щитом и числами в кружках. У соперника — красные, с мечами и числами в ромбах.",
    },
    capture: {
      title: "Захват",
      task: "Поставьте карту рядом с Пекарем. Если на общей стороне ваше число больше, он перейдёт к вам.",
      again: "Захвата нет, но и слабая карта не пропадает. Найдите сторону, где ваше число больше.",
      done: "Есть захват! Пекарь сменил цвет, и его сектор теперь ваш.",
    },
    example: {
      title: "Один против троих",
      task: "За один ход карта сражается со всеми чужими соседями. Поставьте Зомби в подсвеченный сектор.",
      done: "Два захвата за ход. Нежить враждует с людьми, а эльфы — с механиками. Бонус +1 получает только карта, которой ходят.",
    },
    againstFairy: ({ attack, defence }) => `Слева у Зомби ${attack}, а у Феи ${defence}. Фея захвачена.`,
    againstDruid: ({ attack, defence }) =>
      `Сверху у Зомби ${attack}, а у Друида ${defence}. Друид устоял, но сдачи он не даёт.`,
    againstNun: ({ attack, bonus, defence }) =>
      `Справа ${attack} против ${defence}, а при равенстве захвата нет. Но нежить враждует с людьми: ${attack} + ${bonus} больше, чем ${defence}. Монахиня захвачена.`,
    revenge: {
      title: "Ответный удар",
      task: "До Зомби уже не добраться, а вот Монахиню соперник отбивает. Ответьте Пекарем: найдите слабую сторону.",
      again: "Мимо. Ищите маленькое число на красной карте, рядом с которым свободный сектор.",
      done: "Отличный удар. Заметьте: захваченная карта на соседей не нападает, цепочек в игре нет.",
    },
    finish: {
      title: "Победный ход",
      task: "Когда поле заполнено, побеждает тот, у кого больше секторов. Вы отстаёте 3:5, и спасёт вас только одна из этих карт.",
      again: "При равенстве захвата нет — поражение 4:5. А кто враждует с эльфами?",
      done: "5:4, победа! Механики враждуют с эльфами, поэтому 6 + 1 оказалось больше 6. Вот и все правила. Сыграем всерьёз?",
    },
  },
);
