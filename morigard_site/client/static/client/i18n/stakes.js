import { translated } from "../core/language.js";

export const words = translated(
  {
    /** By the API's reasons, at the table. @type {Record<string, string>} */
    unrated: {
      guest: "This duel is unrated: a guest is playing.",
      pair_limit: "No rating and no coins: you two have already played three duels today.",
    },
    capped: "You have earned all of today’s coins from matches.",
    wasGuest: "Unrated: a guest played.",
    wasWalkover: "No rating and no coins: you had not both moved.",
    /** By the API's reasons, in the result. @type {Record<string, string>} */
    wasUnpaid: {
      friendly: "A friendly match brings no coins and no rating.",
      pair_limit: "No rating and no coins: only your first three duels of a day with one opponent count.",
      left: "No coins: you did not play the match out.",
      too_short: "No coins: the duel ended too early.",
      daily_cap: "No coins: you have reached the day’s limit.",
    },
    noCoins: "No coins for this match.",
    resignCost: "It will count as a loss.",
    ratedResignCost: "It will count as a loss, and your rating will fall.",
    dealtIsWeak: "Dealt starter cards are much weaker than the hands that others bring here. Basic mode is even.",
    weakHand:
      "Your hand is weak for this queue. For the first minute you will not meet a far stronger one, but after that you may. In basic mode both hands are dealt.",
    secondClockAsk: "Play on two clocks?",
    secondClock: "You are in a match with short turns. A duel can begin at any moment, with a minute a turn.",
    queueAnyway: "Queue anyway",
  },
  {
    unrated: {
      guest: "Дуэль без рейтинга: в ней играет гость.",
      pair_limit: "Без рейтинга и монет: сегодня вы уже сыграли друг с другом три дуэли.",
    },
    capped: "Все монеты за сегодняшние матчи вы уже получили.",
    wasGuest: "Без рейтинга: играл гость.",
    wasWalkover: "Без рейтинга и монет: ходили не оба.",
    wasUnpaid: {
      friendly: "Дружеский матч: без монет и рейтинга.",
      pair_limit: "Без рейтинга и монет: с одним соперником в зачёт идут три дуэли в день.",
      left: "Монет нет: вы не доиграли матч.",
      too_short: "Монет нет: дуэль закончилась слишком рано.",
      daily_cap: "Монет нет: дневной предел достигнут.",
    },
    noCoins: "За этот матч монет нет.",
    resignCost: "Вам засчитают поражение.",
    ratedResignCost: "Вам засчитают поражение и снизят рейтинг.",
    dealtIsWeak: "Стартовые карты намного слабее рук, с которыми сюда приходят. В базовом режиме силы равны.",
    weakHand:
      "Ваша рука слаба для этой очереди. В первую минуту намного более сильной вы не встретите, но потом это возможно. В базовом режиме карты раздаются обоим.",
    secondClockAsk: "Играть два матча сразу?",
    secondClock: "У вас идёт матч с короткими ходами. Дуэль может начаться в любой момент, и на ход в ней минута.",
    queueAnyway: "Всё равно искать",
  },
);
