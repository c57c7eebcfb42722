//! A client's [`Action`], in a form that any bytes can be read as.

use runewire_client::packet::action::Spell;
use runewire_client::packet::speech::SpeechKind;
use runewire_client::packet::status::Skill;
use runewire_client::world::Money;
use runewire_client::{Action, Destination, Direction, Point, Serial, Target, World};

use crate::input::Input;

macro_rules! verbs {
    ($($verb:ident)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(crate) enum Verb { $($verb),* }

        const VERBS: &[Verb] = &[$(Verb::$verb),*];
    };
}

verbs! {
    Say Step WalkBy Approach Use Open Pack PutOnto Drop Wear Offer Point Press Attack UseSkill Cast
    AskToBuy AskToSell Buy Sell OfferMoney Accept Cancel
}

/// Each verb takes the parts that it needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deed<'a> {
    pub(crate) verb: Verb,
    pub(crate) object: Serial,
    pub(crate) other: Serial,
    pub(crate) number: u16,
    pub(crate) text: &'a [u8],
}

impl Verb {
    pub(crate) fn on(self, object: Serial) -> Deed<'static> {
        Deed { verb: self, object, other: Serial::NONE, number: 1, text: &[] }
    }
}

impl<'a> Deed<'a> {
    pub(crate) fn read(bytes: &'a [u8]) -> Self {
        let mut input = Input(bytes);
        let verb = VERBS[usize::from(input.array::<1>()[0]) % VERBS.len()];
        let [object, other] = [(); 2].map(|()| Serial(u32::from_be_bytes(input.array())));
        Self { verb, object, other, number: u16::from_be_bytes(input.array()), text: input.0 }
    }

    pub(crate) fn to_bytes(self) -> Vec<u8> {
        let [object, other] = [self.object, self.other].map(|serial| serial.0.to_be_bytes());
        [&[self.verb as u8][..], &object, &other, &self.number.to_be_bytes(), self.text].concat()
    }

    pub(crate) fn with(self, other: Serial) -> Self {
        Self { other, ..self }
    }

    pub(crate) fn number(self, number: u16) -> Self {
        Self { number, ..self }
    }

    pub(crate) fn action(self, world: &World) -> Action {
        let Self { verb, object, other, number, text } = self;
        let (Point { x, y, .. }, [east, south]) = (world.position(), number.to_be_bytes());
        let shifted = |from: u16, by: u8| from.wrapping_add_signed(by.cast_signed().into());
        match verb {
            Verb::Say => Action::Speak(SpeechKind::SAY, String::from_utf8_lossy(text).into()),
            Verb::Step => Action::Step(Direction(south)),
            Verb::WalkBy => Action::WalkTo(shifted(x, east), shifted(y, south)),
            Verb::Approach => Action::Approach(object, number),
            Verb::Use => Action::Use(object),
            Verb::Open => Action::Open(object),
            Verb::Pack => Action::Move(object, number, Destination::Backpack),
            Verb::PutOnto => Action::Move(object, number, Destination::Onto(other)),
            Verb::Drop => Action::Move(object, number, Destination::Nearby),
            Verb::Wear => Action::Move(object, number, Destination::Worn),
            Verb::Offer => Action::Move(object, number, Destination::Trade(other)),
            Verb::Point => Action::Target(Target::Object(object)),
            Verb::Press => match world.gumps().last() {
                Some(gump) => Action::Answer(gump.press(number.into())),
                None => Action::Sync,
            },
            Verb::Attack => Action::Attack(object),
            Verb::UseSkill => Action::UseSkill(Skill(number)),
            Verb::Cast => Action::Cast(Spell(number)),
            Verb::AskToBuy => Action::AskToBuy(object),
            Verb::AskToSell => Action::AskToSell(object),
            Verb::Buy => Action::Buy(vec![(object, number)]),
            Verb::Sell => Action::Sell(vec![(object, number)]),
            Verb::OfferMoney => {
                Action::OfferMoney(object, Money { gold: number.into(), platinum: 0 })
            }
            Verb::Accept => Action::AcceptTrade(object),
            Verb::Cancel => Action::CancelTrade(object),
        }
    }
}
