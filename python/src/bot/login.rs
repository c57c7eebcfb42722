//! Making a bot.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::ReentrantMutex;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use runewire_client::{self as client, Login, Model, Progress, Redirects};
use runewire_core::ClientVersion;

use super::{Bot, Stop};
use crate::arguments::{Named, Seconds};
use crate::errors;
use crate::game_files::GameFiles;

const USUAL_TIMEOUT: Seconds = Seconds(Duration::from_secs(30));

#[pymethods]
impl Bot {
    #[new]
    #[pyo3(signature = (
        address, account, password, *, character=None, shard=None, city=0, client_version=None,
        encrypted=false, client_files=None, redirects=Named::default(), model=Named::default(),
        timeout=USUAL_TIMEOUT,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        py: Python<'_>,
        address: &str,
        account: &str,
        password: &str,
        character: Option<&Bound<'_, PyAny>>,
        shard: Option<&Bound<'_, PyAny>>,
        city: usize,
        client_version: Option<Named<ClientVersion>>,
        encrypted: bool,
        client_files: Option<&Bound<'_, PyAny>>,
        redirects: Named<Redirects>,
        model: Named<Model>,
        timeout: Seconds,
    ) -> PyResult<Self> {
        let version = client_version.unwrap_or_default().0;
        let login = Login::new(account, password).version(version).encrypted(encrypted);
        let login = login.city(city).redirects(redirects.0).model(model.0).timeout(timeout.0);
        let login = login.files(client_files.map(open_files).transpose()?.unwrap_or_default());
        let login = match shard {
            Some(choose) if choose.is_callable() => login.stop_at_shards(),
            Some(name) => login.shard(name.extract::<&str>()?),
            None => login,
        };
        let login = match character {
            Some(choose) if choose.is_callable() => login.stop_at_characters(),
            Some(name) => login.character(name.extract::<&str>()?),
            None => login,
        };
        login.check().map_err(PyValueError::new_err)?;

        let stop = Arc::new(Stop::default());
        let dialled = py.detach(|| client::Bot::dial(address, login, stop.clone().hook()));
        stop.check()?;
        let inner = ReentrantMutex::new(RefCell::new(dialled.map_err(errors::of_bot)?));
        let bot = Self { inner, stop, version };
        bot.enter(
            py,
            shard.filter(|it| it.is_callable()),
            character.filter(|it| it.is_callable()),
        )?;
        Ok(bot)
    }
}

impl Bot {
    fn enter(
        &self,
        py: Python<'_>,
        choose_shard: Option<&Bound<'_, PyAny>>,
        choose_character: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        loop {
            match (self.call(py, client::Bot::next_progress)?, choose_shard, choose_character) {
                (Progress::Shards(shards), Some(choose), _) => {
                    let name = choice(choose, shards.iter().map(|it| it.name.as_str()))?;
                    let shard = shards.iter().find(|it| it.name == name).ok_or_else(|| {
                        PyValueError::new_err(format!("the shard list has no {name:?}"))
                    })?;
                    self.call(py, |bot| {
                        let now = bot.now();
                        bot.session_mut().choose_shard(now, shard);
                        Ok(())
                    })?;
                }
                (Progress::Characters(lobby), _, Some(choose)) => {
                    let name = choice(choose, lobby.characters())?;
                    return self.call(py, |bot| {
                        let now = bot.now();
                        bot.session_mut().play(now, &name)?;
                        bot.enter()
                    });
                }
                (Progress::Entered, ..) => return self.call(py, client::Bot::enter),
                _ => {}
            }
        }
    }
}

fn choice<'a>(choose: &Bound<'_, PyAny>, names: impl Iterator<Item = &'a str>) -> PyResult<String> {
    choose.call1((Vec::from_iter(names),))?.extract()
}

fn open_files(files: &Bound<'_, PyAny>) -> PyResult<client::GameFiles> {
    match files.cast::<GameFiles>() {
        Ok(files) => Ok(files.get().0.clone()),
        Err(_) => Ok(GameFiles::new(files.py(), files.extract()?, None)?.0),
    }
}
