//! A program with its inputs: what an example, a draft and a link each hold.

use serde::{Deserialize, Serialize};

const MAX_FILES: usize = 100;
const MAX_NAME_CHARS: usize = 100;
const EXTENSIONS: [&str; 7] = ["ts", "mts", "cts", "js", "mjs", "cjs", "json"];

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Project {
    pub title: String,
    /// The first is the entry.
    pub files: Vec<File>,
    /// As they would be typed in a shell.
    pub arguments: String,
    pub stdin: String,
    /// The first argument is the width of a picture, and gets a slider.
    pub width: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    pub text: String,
}

#[derive(Deserialize)]
pub struct Example {
    pub id: String,
    pub description: String,
    pub project: Project,
}

#[derive(Serialize)]
pub struct Invocation {
    argv: Vec<String>,
    stdin: String,
}

impl Project {
    /// Reads what came from outside the page, and may be anything.
    pub fn checked(mut self) -> Result<Self, String> {
        let files = std::mem::take(&mut self.files);
        for File { name, text } in files {
            self.check_new_name(&name)?;
            // The editor holds text in this form, and positions must mean the same to it and to the compiler.
            let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
            self.files.push(File { name, text });
        }
        if self.files.is_empty() { Err("It has no files.".into()) } else { Ok(self) }
    }

    pub fn check_new_name(&self, name: &str) -> Result<(), String> {
        if self.files.len() >= MAX_FILES {
            return Err(format!("A project has at most {MAX_FILES} files."));
        }
        self.check_name(name)
    }

    pub fn check_name(&self, name: &str) -> Result<(), String> {
        let is_bad =
            |part: &str| matches!(part, "" | "." | "..") || part.contains(|it: char| it.is_control() || it == '\\');
        if name.chars().count() > MAX_NAME_CHARS {
            Err(format!("A file's name has at most {MAX_NAME_CHARS} characters."))
        } else if name.split('/').any(is_bad) {
            Err(format!("`{name}` is not a path within the project."))
        } else if !name.rsplit_once('.').is_some_and(|(_, extension)| EXTENSIONS.contains(&extension)) {
            Err(format!("`{name}` must end in .ts, .js or .json."))
        } else if self.position(name).is_some() {
            Err(format!("There is already a file named `{name}`."))
        } else {
            Ok(())
        }
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.files.iter().position(|file| file.name == name)
    }

    /// The entry's name, without folder and extension.
    pub fn stem(&self) -> &str {
        std::path::Path::new(&self.files[0].name).file_stem().and_then(|stem| stem.to_str()).unwrap_or("main")
    }

    pub fn invocation(&self) -> Result<Invocation, String> {
        let arguments = shlex::split(&self.arguments).ok_or("The arguments have a quote that is not closed.")?;
        let argv = ["medlar".into(), format!("/{}", self.files[0].name)].into_iter().chain(arguments).collect();
        Ok(Invocation { argv, stdin: self.stdin.clone() })
    }

    pub fn first_argument(&self) -> &str {
        self.arguments.split_whitespace().next().unwrap_or_default()
    }

    pub fn with_first_argument(&self, first: &str) -> String {
        format!("{first}{}", &self.arguments.trim_start()[self.first_argument().len()..])
    }
}
