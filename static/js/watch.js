/** For pages that only follow a game. */
import { keepOffline } from "./device.js";
import "./every-page.js";
import { Live } from "./live.js";

new Live().start();
keepOffline();
