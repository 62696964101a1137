// The consultant's page. The server draws every screen, and these modules keep it current.
import "./composer.js";
import "./forms.js";
import "./relay.js";
import "./uploads.js";
import "./answers.js";
import "./works.js";
import "./brand.js";
import { start } from "./screen.js";

start();
