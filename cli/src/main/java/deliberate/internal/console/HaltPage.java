package deliberate.internal.console;

import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.ErrorPageException;
import deliberate.internal.console.http.SignInTokens;
import deliberate.internal.halt.HaltControl;
import deliberate.internal.halt.HaltScope;
import deliberate.internal.halt.HaltSwitch.Halt;
import deliberate.internal.store.StoreException;
import deliberate.internal.thread.DaemonThreads;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The halt switch. It names the store, since halting the wrong one stops nothing. */
public record HaltPage(HaltControl halts, String store, Consumer<String> warnings) {
  private static final Duration VOIDING = Duration.ofSeconds(1);

  /** {@code on} starts with the halt of every call, if there is one. */
  public record View(List<Shown> on, String store) {
    public boolean halted() {
      return on.stream().anyMatch(shown -> shown.scope().isAll());
    }
  }

  /** A halt as a person sees it. */
  public record Shown(HaltScope scope, Halt halt) {
    /** Tells it from an earlier or later halt of the same calls. */
    public String mark() {
      return SignInTokens.hash(scope.json() + halt.toJson()).substring(0, 16);
    }

    public String resumePath() {
      return "/halt/resume?seen=" + mark();
    }
  }

  void show(ConsoleExchange exchange) throws IOException {
    exchange.page("Halt switch", "console/halts/switch.jte", new View(on(), store));
  }

  void halt(ConsoleExchange exchange) throws IOException {
    HaltScope scope = scope(exchange);
    halts.turnOn(scope, exchange.signedIn().name(), true, exchange.optionalField("reason"));
    DaemonThreads.runFor("deliberate-void-approvals", VOIDING, () -> voidOpenApprovals(scope));
    exchange.redirect("/halt");
  }

  void confirm(ConsoleExchange exchange) throws IOException {
    Shown seen = seen(exchange);
    if (seen == null) {
      throw ended();
    }
    exchange.page("Resume " + seen.scope().calls(), "console/halts/resume.jte", seen);
  }

  /** The console's form names the halt that was seen. A script ends whichever is on. */
  void resume(ConsoleExchange exchange) throws IOException {
    HaltScope scope = scope(exchange);
    String name = exchange.signedIn().name();
    String reason = exchange.optionalField("reason");
    if (exchange.hasField("seen")) {
      Shown seen = seen(exchange);
      boolean ended = seen != null && halts.unhalt(seen.scope(), seen.halt(), name, true, reason);
      // If none is on, this was a second click, or someone else has done what was asked.
      if (!ended && halts.find(scope) != null) {
        throw ended();
      }
    } else {
      halts.unhalt(scope, name, true, reason);
    }
    exchange.redirect("/halt");
  }

  private List<Shown> on() {
    return Stream.concat(
            Stream.ofNullable(halts.halted()).map(halt -> new Shown(HaltScope.ALL, halt)),
            halts.narrow().stream().map(narrow -> new Shown(narrow.scope(), narrow.halt())))
        .toList();
  }

  private @Nullable Shown seen(ConsoleExchange exchange) {
    return on().stream()
        .filter(shown -> shown.mark().equals(exchange.field("seen")))
        .findFirst()
        .orElse(null);
  }

  private static ErrorPageException ended() {
    return new ErrorPageException(
        409,
        "That halt has already ended",
        "Nothing changed. Another may have taken its place: the halt switch lists those that are on.");
  }

  private static HaltScope scope(ConsoleExchange exchange) {
    var scope =
        new HaltScope(
            exchange.optionalField("service"),
            exchange.optionalField("tool"),
            exchange.optionalField("principal"));
    if (scope.isAll() && Stream.of("service", "tool", "principal").anyMatch(exchange::hasField)) {
      throw new ErrorPageException(400, "Nothing was changed", "Name a service, a tool or a user.");
    }
    return scope;
  }

  /** With thousands open, it goes on after the page has said that calls are halted. */
  private void voidOpenApprovals(HaltScope scope) {
    try {
      halts.voidOpenApprovals(scope, done -> {});
    } catch (StoreException e) {
      warnings.accept(
          "calls are halted, but some approvals are still listed as open: " + e.getMessage());
    }
  }
}
