package deliberate.internal.condition;

import deliberate.internal.sql.SqlReader;
import deliberate.internal.yaml.UserPatterns;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOptions;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.compiler.CelCompiler;
import dev.cel.compiler.CelCompilerBuilder;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelMacro;
import dev.cel.parser.CelMacroExprFactory;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelFunctionResolver;
import dev.cel.runtime.CelLateFunctionBindings;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The language of conditions: its variables, functions and bounds. */
final class Cel {
  static final int MAX_STEPS = 100_000;

  static final String ORIGIN = "origin";
  private static final String FINITE = "@finite";
  private static final String PATTERN = "@pattern";

  private static final CelOptions OPTIONS =
      CelOptions.current()
          .enableHeterogeneousNumericComparisons(true)
          .comprehensionMaxIterations(MAX_STEPS)
          .enablePrattParser(true)
          .build();

  /** By whether the condition is one in {@code decisions:}. */
  private static final Map<Boolean, CelCompiler> COMPILERS = new HashMap<>();

  private static @Nullable CelRuntime runtime;

  private Cel() {}

  // One lock for both halves: two threads initialising protobuf's classes at once can deadlock.
  static synchronized CelAbstractSyntaxTree check(String text, boolean inDecision)
      throws CelValidationException {
    CelCompiler compiler = COMPILERS.computeIfAbsent(inDecision, Cel::newCompiler);
    return compiler.compile(text).getAst();
  }

  static synchronized CelRuntime runtime() {
    if (runtime == null) {
      runtime = newRuntime();
    }
    return runtime;
  }

  /** Builds the runtime, the slower half, while the application starts. A call waits for it. */
  static synchronized void warmUp() {
    if (runtime == null) {
      Thread thread = new Thread(null, Cel::runtime, "deliberate-conditions", 0, false);
      thread.setDaemon(true);
      thread.start();
    }
  }

  private static CelCompilerBuilder language() {
    return CelCompilerFactory.standardCelCompilerBuilder()
        .setOptions(OPTIONS)
        .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
        .addMacros(
            CelMacro.newGlobalMacro(
                "double",
                1,
                (make, target, args) ->
                    Optional.of(
                        make.newGlobalCall(FINITE, make.newGlobalCall("double", args.get(0))))),
            CelMacro.newReceiverMacro(
                "matches", 1, (make, text, args) -> matches(make, text, args.get(0))),
            CelMacro.newGlobalMacro(
                "matches", 2, (make, none, args) -> matches(make, args.get(0), args.get(1))))
        .addLibraries(CelExtensions.strings())
        .addFunctionDeclarations(
            function(FINITE, SimpleType.DOUBLE, SimpleType.DOUBLE),
            function(PATTERN, SimpleType.STRING, SimpleType.STRING),
            function("sqlKind", SimpleType.STRING, SimpleType.STRING));
  }

  /** A pattern that is written out is checked with the config; any other, before each use. */
  private static Optional<CelExpr> matches(
      CelMacroExprFactory make, CelExpr text, CelExpr pattern) {
    if (pattern.constantOrDefault().getKind() != CelConstant.Kind.STRING_VALUE) {
      return Optional.of(
          make.newReceiverCall("matches", text, make.newGlobalCall(PATTERN, pattern)));
    }
    try {
      checkedPattern(pattern.constant().stringValue());
      return Optional.empty();
    } catch (UndecidableException e) {
      return Optional.of(make.reportError(String.valueOf(e.getMessage())));
    }
  }

  private static String checkedPattern(String text) {
    try {
      return UserPatterns.compile(text).pattern();
    } catch (IllegalArgumentException e) {
      throw new UndecidableException(String.valueOf(e.getMessage()));
    }
  }

  private static CelCompiler newCompiler(boolean inDecision) {
    CelType object = MapType.create(SimpleType.STRING, SimpleType.DYN);
    if (inDecision) {
      return language()
          .addVar("state", object)
          .addVar("evidence", object)
          .addVar("risk", SimpleType.STRING)
          .addVar("decision", SimpleType.STRING)
          .addVar("confidence", SimpleType.DOUBLE)
          .build();
    }

    return language()
        .addVar("tool", SimpleType.STRING)
        .addVar("kind", SimpleType.STRING)
        .addVar("sends", SimpleType.BOOL)
        .addVar("seen", ListType.create(SimpleType.STRING))
        .addVar("agent", SimpleType.STRING)
        .addVar("server", SimpleType.STRING)
        .addVar("annotations", object)
        .addVar("args", object)
        .addVar("result", object)
        .addVar("principal", object)
        .addVar("labels", MapType.create(SimpleType.STRING, SimpleType.STRING))
        .addVar("now", SimpleType.TIMESTAMP)
        .addVar("history", ListType.create(object))
        .addFunctionDeclarations(function(ORIGIN, SimpleType.STRING, SimpleType.DYN))
        .build();
  }

  private static CelRuntime newRuntime() {
    return CelRuntimeFactory.plannerRuntimeBuilder()
        .setOptions(OPTIONS)
        .addLibraries(CelExtensions.strings())
        .addFunctionBindings(
            CelFunctionBinding.from(FINITE, Double.class, CelValues::finite),
            CelFunctionBinding.from(PATTERN, String.class, Cel::checkedPattern),
            CelFunctionBinding.from("sqlKind", String.class, text -> SqlReader.kind(text).label()))
        .addLateBoundFunctions(ORIGIN)
        .build();
  }

  /** The functions whose answer depends on the conversation. */
  @SuppressWarnings("Immutable") // The binding lives for one evaluation, on one thread.
  static CelFunctionResolver functionsOf(Variables variables) {
    return CelLateFunctionBindings.from(
        CelFunctionBinding.from(ORIGIN, Object.class, variables::origin));
  }

  private static CelFunctionDecl function(String name, CelType result, CelType... parameters) {
    return CelFunctionDecl.newFunctionDeclaration(
        name, CelOverloadDecl.newGlobalOverload(name, result, parameters));
  }
}
