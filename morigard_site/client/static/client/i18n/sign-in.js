import { translated } from "../core/language.js";

/** @typedef {(name: string) => string} Naming */

export const words = translated(
  {
    /** @type {Naming} */
    continueWith: (provider) => `Continue with ${provider}`,
    or: "or",
    signingIn: "Logging in…",
    /** @type {Naming} */
    welcome: (name) => `You are logged in as ${name}. You can change the name in your account.`,
    notFinished: "The sign-in was not finished",
    /** @type {Naming} */
    declined: (provider) => `${provider} did not confirm who you are. Nothing has changed.`,
    notBegunHere: "This sign-in is already over, or was begun in another tab. Nothing has changed.",
    otherPlayer: "Another player has logged in here meanwhile. Nothing has changed.",
    unchanged: "Nothing has changed.",
    back: "Go back",
    /** @type {Naming} */
    telegramAsk: (name) => `Continue as ${name} from Telegram?`,
    telegramTakesGuest: "If that Telegram account is new here, it gets this guest’s cards and coins.",
    telegramCheck: "Go on only if that Telegram account is yours, and you opened the game from its bot.",
    /** @type {Naming} */
    telegramReplaces: (name) => `This logs ${name} out.`,
    /** @type {Naming} */
    telegramLinkInstead: (name) => `To play as ${name} from Telegram, cancel, and link Telegram in your account.`,
    goOn: "Continue",
    linkedAccounts: "Linked accounts",
    linkedHint: "Each of them logs you in.",
    noneLinked: "Link one to log in without the password.",
    telegramHint:
      "To link Telegram, open the game from its bot. If that makes a new player, delete that one. Then log in there with your password, and open this page.",
    notOffered: "no longer offered",
    /** @type {Naming} */
    link: (provider) => `Link ${provider}`,
    /** @type {(provider: string, name: string) => string} */
    linkMeans: (provider, name) => `Whoever has that ${provider} account will be able to log in as ${name}.`,
    /** @type {Naming} */
    telegramUser: (name) => `The Telegram account is ${name}. Link it only if you opened the game from its bot.`,
    linkIt: "Link",
    /** @type {Naming} */
    linked: (provider) => `${provider} is linked.`,
    unlink: "Unlink",
    /** @type {Naming} */
    unlinkAsk: (provider) => `Unlink ${provider}?`,
    unlinkMeans: "It will no longer log you in, and your other devices will be logged out.",
    /** @type {Naming} */
    unlinked: (provider) => `${provider} is unlinked.`,
    onlyWayIn: "Your only way in",
    confirmFirst: "First confirm that it is you.",
    confirmElsewhere: "You can do this only in the app that you logged in from.",
    /** @type {Naming} */
    confirmWith: (provider) => `Confirm with ${provider}`,
    confirmed: "Confirmed. For 10 minutes you can change the account without a password.",
  },
  {
    continueWith: (provider) => `Войти через ${provider}`,
    or: "или",
    signingIn: "Входим…",
    welcome: (name) => `Вы вошли как ${name}. Имя можно сменить в профиле.`,
    notFinished: "Вход не завершён",
    declined: (provider) => `${provider} не подтвердил, что это вы. Ничего не изменилось.`,
    notBegunHere: "Этот вход уже завершён или был начат в другой вкладке. Ничего не изменилось.",
    otherPlayer: "За это время здесь вошёл другой игрок. Ничего не изменилось.",
    unchanged: "Ничего не изменилось.",
    back: "Вернуться",
    telegramAsk: (name) => `Войти через Telegram как ${name}?`,
    telegramTakesGuest: "Если с этим аккаунтом Telegram здесь ещё не играли, ему достанутся карты и монеты гостя.",
    telegramCheck: "Продолжайте, только если этот аккаунт Telegram ваш и вы открыли игру через её бота.",
    telegramReplaces: (name) => `Вы выйдете из профиля ${name}.`,
    telegramLinkInstead: (name) =>
      `Чтобы играть в Telegram как ${name}, нажмите «Отмена» и привяжите Telegram в профиле.`,
    goOn: "Продолжить",
    linkedAccounts: "Привязанные аккаунты",
    linkedHint: "Через любой из них можно войти.",
    noneLinked: "Привяжите аккаунт, чтобы входить без пароля.",
    telegramHint:
      "Чтобы привязать Telegram, откройте игру через её бота. Если там появится новый профиль, удалите его. Затем войдите там со своим паролем и откройте эту страницу.",
    notOffered: "больше не поддерживается",
    link: (provider) => `Привязать ${provider}`,
    linkMeans: (provider, name) => `Владелец этого аккаунта ${provider} сможет входить в профиль ${name}.`,
    telegramUser: (name) => `Аккаунт Telegram: ${name}. Привязывайте его, только если вы открыли игру через её бота.`,
    linkIt: "Привязать",
    linked: (provider) => `Аккаунт ${provider} привязан.`,
    unlink: "Отвязать",
    unlinkAsk: (provider) => `Отвязать ${provider}?`,
    unlinkMeans: "Войти через него больше не получится, а сеансы на других устройствах завершатся.",
    unlinked: (provider) => `Аккаунт ${provider} отвязан.`,
    onlyWayIn: "Единственный способ входа",
    confirmFirst: "Сначала подтвердите, что это вы.",
    confirmElsewhere: "Это можно сделать только в приложении, через которое вы вошли.",
    confirmWith: (provider) => `Подтвердить через ${provider}`,
    confirmed: "Подтверждено. В течение 10 минут профиль можно менять без пароля.",
  },
);
