// One browser serves all of these. CAIRN_BROWSER=firefox chooses Firefox, and the hashes that they expect stay the same.
import "./playground/gallery.js";
import "./playground/timeline.js";
import "./playground/recordings.js";
import "./playground/gltf.js";
import "./playground/keeping.js";
import "./playground/loading.js";
import "./playground/view.js";
import "./playground/controls.js";
import "./playground/phone.js";
