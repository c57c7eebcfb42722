/// Why an item or a mobile cannot be made, changed or put somewhere. It displays as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Misfit {
    /// There is no such item, kind, container or mobile.
    #[error("There is no such thing.")]
    Missing,
    /// The item named as a container is not one.
    #[error("That is not a container.")]
    NotAContainer,
    /// A container would come to hold itself.
    #[error("A container cannot go inside itself.")]
    IntoItself,
    /// The container, or one around it, has no room.
    #[error("That container cannot hold more items.")]
    ContainerFull,
    /// Containers would be nested too deep.
    #[error("Containers cannot be nested that deep.")]
    TooDeep,
    /// The tile, or the ground around it, has no room.
    #[error("There is no room for more items there.")]
    TileFull,
    /// The mobile already has something on that layer, or on its cursor.
    #[error("Something is already there.")]
    Occupied,
    /// The amount is 0, more than a pile, or more than 1 of a kind that does not stack.
    #[error("That amount does not make one pile.")]
    BadAmount,
    /// Every serial reserved on disk is used. The next save reserves more.
    #[error("Nothing new can be made until the world has been saved.")]
    NoSerial,
    /// There is no such facet, or the spot is past its edge.
    #[error("That is not on the map.")]
    OffTheMap,
    /// A mobile cannot stand there.
    #[error("There is nowhere to stand there.")]
    NoFooting,
    /// The item's kind has no layer.
    #[error("That cannot be worn.")]
    NotWearable,
    /// The two items are not alike, or do not stack.
    #[error("That does not go there.")]
    Unlike,
    /// Together they would be more than the largest pile.
    #[error("That pile cannot hold so many.")]
    PileFull,
    /// There are fewer than were to be taken.
    #[error("There is not enough of that.")]
    NotEnough,
}

impl Misfit {
    /// The reason to log, if a configured limit is what refused.
    pub(crate) fn limit(self) -> Option<&'static str> {
        match self {
            Self::ContainerFull => Some("container full"),
            Self::TooDeep => Some("containers nested too deep"),
            Self::TileFull => Some("ground full"),
            _ => None,
        }
    }
}
