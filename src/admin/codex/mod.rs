pub(super) fn routes() -> crate::admin::Routes {
    Vec::new()
}
