/** The page of a series keeps up with its games, and has a picture. */
import "./watch.js";
import "./picture.js";
