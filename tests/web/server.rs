//! Builds an example for the browser, and serves it on the loopback interface.

use crate::examples::build_tool;
use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, LazyLock, Mutex};
use support::root;

/// Gives the page's address.
pub fn serve(example: &'static str) -> String {
    static SITES: LazyLock<Mutex<HashMap<&str, String>>> = LazyLock::new(Mutex::default);
    SITES.lock().unwrap().entry(example).or_insert_with(|| listen(site(example))).clone()
}

/// Every file by its address: the program, the conformance data, and a list of that.
fn site(example: &str) -> HashMap<String, Vec<u8>> {
    let mut build = build_tool(root("scripts/web"));
    assert!(build.args(["--build", "--dev", example]).status().unwrap().success());
    let folder = |path: String, prefix: String| {
        root(&path)
            .read_dir()
            .unwrap()
            .map(Result::unwrap)
            .filter(|file| file.path().is_file())
            .map(move |file| {
                (
                    format!("{prefix}{}", file.file_name().display()),
                    std::fs::read(file.path()).unwrap(),
                )
            })
    };
    let parts = ["scenes", "expected", "textures", "fonts"].into_iter();
    let mut files: HashMap<_, _> = parts
        .flat_map(|part| folder(format!("tests/conformance/{part}"), format!("{part}/")))
        .collect();
    let list = files.keys().map(|name| format!("{name}\n")).collect::<String>();
    files.insert("list".into(), list.into());
    files.extend(folder(format!("target/web/{example}"), String::new()));
    files
}

fn listen(files: HashMap<String, Vec<u8>>) -> String {
    let (listener, files) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(files));
    let address = format!("http://{}/index.html", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let files = files.clone();
            // A browser opens spare connections, which must not hold up the others.
            std::thread::spawn(move || {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                let name = head.first()?.split(' ').nth(1)?.strip_prefix('/')?;
                let (status, body) = files.get(name).map_or((404, &[][..]), |body| (200, body));
                let kind = match name.rsplit('.').next()? {
                    "html" => "text/html",
                    "js" => "text/javascript",
                    "wasm" => "application/wasm",
                    _ => "application/octet-stream",
                };
                let head = format!(
                    "HTTP/1.0 {status} -\r\nContent-Type: {kind}\r\nContent-Length: {}\r\n\r\n",
                    body.len()
                );
                stream.write_all(head.as_bytes()).and_then(|()| stream.write_all(body)).ok()
            });
        }
    });
    address
}
