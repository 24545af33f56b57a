//! What `web/page.ts` provides.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlCanvasElement};

/// JavaScript may call it for as long as it lives.
pub type Listener = Closure<dyn Fn(JsValue)>;

#[wasm_bindgen(js_namespace = playground)]
extern "C" {
    #[derive(Clone)]
    pub type Editor;
    #[wasm_bindgen(constructor)]
    pub fn new(listener: &Listener) -> Editor;
    #[wasm_bindgen(method)]
    pub fn mount(this: &Editor, parent: &Element);
    #[wasm_bindgen(method)]
    pub fn clear(this: &Editor);
    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, files: JsValue, name: &str);
    #[wasm_bindgen(method)]
    pub fn focus(this: &Editor);
    #[wasm_bindgen(method, js_name = goTo)]
    pub fn go_to(this: &Editor, position: JsValue);
    #[wasm_bindgen(method, js_name = setProblems)]
    pub fn set_problems(this: &Editor, problems: JsValue);
    #[wasm_bindgen(method)]
    pub fn apply(this: &Editor, action: JsValue);
    #[wasm_bindgen(method, catch)]
    pub async fn format(this: &Editor) -> Result<JsValue, JsValue>;

    pub fn examples() -> JsValue;
    #[wasm_bindgen(js_name = showListing)]
    pub fn show_listing(parent: &Element, form: &str, text: &JsValue);

    #[wasm_bindgen(js_name = onProgress)]
    pub fn on_progress(listener: &Listener);
    #[wasm_bindgen(js_name = setSources)]
    pub fn set_sources(files: JsValue);
    #[wasm_bindgen(catch)]
    pub async fn build() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    pub async fn actions(file: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    pub async fn explain() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    pub async fn listing(form: &str, cursor: JsValue) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = runModule)]
    pub fn run_module(module: Vec<u8>, invocation: JsValue, listener: &Listener);
    #[wasm_bindgen(js_name = runSources)]
    pub fn run_sources(invocation: JsValue, listener: &Listener);
    pub fn stop();

    #[wasm_bindgen(js_name = onCommand)]
    pub fn on_command(listener: &Listener);
    #[wasm_bindgen(js_name = toggleTheme)]
    pub fn toggle_theme();
    #[wasm_bindgen(js_name = makeDivider)]
    pub fn make_divider(divider: &Element);
    pub fn reveal(element: &Element);
    pub fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(catch)]
    pub async fn copy(text: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = drawRows)]
    pub fn draw_rows(canvas: &HtmlCanvasElement, top: usize, rgba: &[u8]);
}

pub fn encode(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).expect("plain data has a form in JavaScript")
}

/// The value of a promise, or the message of its error.
pub fn decode<T: DeserializeOwned>(settled: Result<JsValue, JsValue>) -> Result<T, String> {
    serde_wasm_bindgen::from_value(settled.map_err(message)?).map_err(|error| error.to_string())
}

pub fn message(error: JsValue) -> String {
    error.unchecked_into::<js_sys::Error>().message().into()
}

pub fn listener<T: DeserializeOwned + 'static>(callback: yew::Callback<T>) -> Listener {
    Closure::new(move |event| callback.emit(decode(Ok(event)).expect("events are as `web/protocol.ts` has them")))
}
