import "./picture.js";
