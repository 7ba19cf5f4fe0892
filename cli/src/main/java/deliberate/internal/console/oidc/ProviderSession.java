package deliberate.internal.console.oidc;

import deliberate.internal.store.StoredFields;
import java.time.Instant;

/**
 * What is stored of someone who signed in through the provider.
 *
 * @param checked when the provider last vouched for the account
 * @param busyUntil until when one request may ask the provider, while the others wait for it
 */
record ProviderSession(
    ProviderAccount account, ProviderTokens tokens, Instant checked, Instant busyUntil) {
  static ProviderSession read(StoredFields fields) {
    return new ProviderSession(
        new ProviderAccount(
            fields.text("subject"),
            fields.text("name"),
            fields.texts("aliases"),
            fields.texts("groups"),
            fields.flag("groups_in_user_info")),
        new ProviderTokens(
            fields.text("access"), fields.optionalText("refresh"), fields.time("expires")),
        fields.time("checked"),
        fields.time("busy_until"));
  }

  ProviderSession withBusyUntil(Instant until) {
    return new ProviderSession(account, tokens, checked, until);
  }

  String document() {
    return StoredFields.document(
        "subject", account.subject(),
        "name", account.name(),
        "aliases", account.aliases(),
        "groups", account.groups(),
        "groups_in_user_info", account.groupsInUserInfo(),
        "access", tokens.access(),
        "refresh", tokens.refresh(),
        "expires", tokens.expires().toEpochMilli(),
        "checked", checked.toEpochMilli(),
        "busy_until", busyUntil.toEpochMilli());
  }
}
