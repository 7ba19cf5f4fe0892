package deliberate.testkit;

import deliberate.api.Approvals;
import deliberate.api.CallRefusedException;
import deliberate.api.Registration;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.evidence.DecisionRecord;
import deliberate.internal.config.Config;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.policy.Arguments;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.policy.DescribedCall;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Gives each test an engine of its own, in a temporary folder, and a run named after the test. On
 * the test's thread, {@link deliberate.api.Deliberate} reaches that engine too. The config's {@code
 * dir}, database, webhook, signing key and approval wait are not used.
 *
 * <pre>{@code
 * @RegisterExtension
 * final DeliberateExtension deliberate = DeliberateExtension.ofFile(Path.of("deliberate.yaml"));
 *
 * @Test
 * void aLargeRefundIsHeld() {
 *   deliberate.simulate("refund", Map.of("amount", 900)).assertHeld("big-refund");
 * }
 * }</pre>
 *
 * <p>One instance serves one test at a time, so tests that run in parallel need an instance field.
 */
public final class DeliberateExtension implements BeforeEachCallback, AfterEachCallback {
  private final Config config;
  private volatile @Nullable TestEngine engine;

  private DeliberateExtension(Config config) {
    this.config = config;
  }

  /** Reads a config file now. An invalid one throws, with its line and the cause. */
  public static DeliberateExtension ofFile(Path config) {
    return ofFile(config, Map.of());
  }

  /** The same, with values for {@code ${VARIABLES}} that come before the environment's. */
  public static DeliberateExtension ofFile(Path config, Map<String, String> variables) {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.putAll(variables);
    return new DeliberateExtension(ConfigLoader.load(config, environment));
  }

  /** Reads the text of a config, as if it were a file in the working folder. */
  public static DeliberateExtension ofYaml(String config) {
    return new DeliberateExtension(ConfigLoader.parse(config, Path.of("")));
  }

  /** The test's run. Set its principal and conversation here. */
  public Run run() {
    return engine().run;
  }

  /**
   * Passes a call through the whole gate, limits and approvals included, with no tool behind it.
   */
  public Simulation simulate(String tool, Map<String, ?> arguments) {
    return simulate(ToolCall.of(tool, arguments));
  }

  /** The same, for any call, such as one whose arguments are a model's text. */
  public Simulation simulate(ToolCall call) {
    return simulate(call, "simulated");
  }

  /** The same, for a tool that returns this text, which {@code results:} may mask or withhold. */
  public Simulation simulate(String tool, Map<String, ?> arguments, String result) {
    return simulate(ToolCall.of(tool, arguments), result);
  }

  private Simulation simulate(ToolCall call, String result) {
    Map<String, @Nullable Object> received = new LinkedHashMap<>();
    boolean isObject =
        call.arguments() instanceof Map<?, ?>
            || DescribedCall.arguments(call.arguments()) instanceof Arguments.Values;
    try {
      String shown =
          isObject && config.policy().results().restoresFor(call.tool())
              ? run()
                  .callWith(
                      call,
                      arguments -> {
                        received.putAll(arguments);
                        return result;
                      })
              : run().call(call, () -> result);
      return new Simulation(call.tool(), null, shown, received);
    } catch (CallRefusedException refused) {
      return new Simulation(call.tool(), refused.refusal(), refused.refusal().message(), received);
    }
  }

  /** The same, for a call by this sub-agent, which conditions know as {@code agent}. */
  public Simulation simulateAs(String agent, ToolCall call) {
    try (Registration unused = engine().actAs(agent)) {
      return simulate(call);
    }
  }

  /** Tells the rules what the user or the system prompt said, as a framework would. */
  public void userSaid(String text) {
    engine().remember(new ConversationEvent.Told(text));
  }

  /** Tells the rules what a tool's result showed the model, as a framework would. */
  public void toolReturned(String tool, String text) {
    engine().remember(ConversationEvent.Returned.started(tool, null));
    engine().remember(new ConversationEvent.Returned(tool, text));
  }

  /** The calls that are held, to answer as a person would. */
  public Approvals approvals() {
    return engine().api.approvals();
  }

  /** Moves the engine's clock on, so that limits' windows slide and approvals expire. */
  public void advance(Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException("the clock only moves forward, not by " + time);
    }
    engine().advance(time);
  }

  /** The finished forks of every run in this test, oldest first, read back from their files. */
  public List<DecisionRecord> forks() {
    return engine().forks();
  }

  @Override
  public synchronized void beforeEach(ExtensionContext test) throws IOException {
    if (engine != null) {
      throw new IllegalStateException(
          "this DeliberateExtension is serving another test: make its field non-static");
    }
    engine = new TestEngine(config, test.getDisplayName(), test.getRequiredTestClass());
  }

  @Override
  public synchronized void afterEach(ExtensionContext test) throws IOException {
    TestEngine used = engine;
    if (used != null && used.thread.equals(Thread.currentThread())) {
      engine = null;
      used.close();
    }
  }

  private TestEngine engine() {
    TestEngine current = engine;
    if (current == null) {
      throw new IllegalStateException(
          "no test is running: put @RegisterExtension on the DeliberateExtension's field");
    }
    return current;
  }
}
