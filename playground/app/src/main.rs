//! The playground's page. It holds the project and all that is shown; the editor and the workers, in `../web`, are
//! reached through `bridge`.

mod answers;
mod app;
mod bridge;
mod drafts;
mod picture;
mod project;
mod route;
mod run;
mod transcript;
mod units;
mod view;

fn main() {
    let root = gloo::utils::document().get_element_by_id("playground").expect("index.html has the root");
    yew::Renderer::<app::App>::with_root(root).render();
}
