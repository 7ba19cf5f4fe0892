package deliberate.internal.cli.console;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.console.Console;
import deliberate.internal.console.ConsoleParts;
import deliberate.internal.console.http.ListenAddress;
import deliberate.internal.console.oidc.SingleSignOn;
import deliberate.internal.engine.Engine;
import deliberate.internal.record.RunSource;
import deliberate.internal.text.JsonFields;
import java.io.IOException;
import java.net.BindException;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Runs the console until the process is stopped. */
public final class ServeCommand extends BaseCommand {
  @Option(names = "--port", paramLabel = "N", description = "Default: 3847; 0 takes a free one.")
  int port = 3847;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "Default: 127.0.0.1. Off loopback, every page needs a sign-in.")
  String host = "127.0.0.1";

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "Its address behind a reverse proxy. Every page then needs a sign-in.")
  @Nullable String url;

  @Override
  public Integer call() throws IOException, InterruptedException {
    ListenAddress address = ListenAddress.of(host, port, url);
    Engine engine = context.engine();
    engine.joinStore();
    Console console;
    try {
      console = Console.start(address, partsOf(engine, context.runs()));
    } catch (BindException e) {
      throw CommandException.failed(
          "cannot listen on %s:%d: %s; choose another --port or --host"
              .formatted(host, port, e.getMessage()));
    }
    // Closing the engine seals the run that holds this console's answers and halts.
    Runnable stop =
        () -> {
          console.close();
          engine.close();
        };
    Runtime.getRuntime().addShutdownHook(new Thread(stop));
    announce(console, address);
    new CountDownLatch(1).await();
    return OK;
  }

  public static ConsoleParts partsOf(Engine engine, RunSource runs) {
    return new ConsoleParts(
        () -> engine.policy().get().config(),
        runs,
        engine.store().inbox(),
        engine.store().slack(),
        engine.store().halts(),
        engine.store().sessions(),
        engine.store().inventory(),
        engine.journal().ledger(),
        engine.store().location(),
        engine.api(ServeCommand.class),
        engine.notices());
  }

  private void announce(Console console, ListenAddress address) {
    String link = console.signInLink();
    String how =
        context.engine().config().console().oidc() == null
            ? "with a token from console.users"
            : "through console.oidc; its redirect URI is "
                + address.url(console.port())
                + SingleSignOn.CALLBACK;
    if (address.isExposedInClear()) {
      terminal.notice("tokens and runs cross the network in clear; put TLS in front and set --url");
    }
    printResult(
        new JsonFields().with("url", console.url()).withOptional("sign_in", link),
        "Console:  " + console.url(),
        "Runs:     " + context.runs().location(),
        "Sign in:  " + (link == null ? how : link));
  }
}
