package deliberate.internal.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.internal.agent.bridge.Bridge;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(ints = {Opcodes.V1_1, Opcodes.V1_4, Opcodes.V1_5, Opcodes.V1_6, Opcodes.V17})
class ClassRewriterTest {
  public static class Sample {
    public static final List<String> ran = new ArrayList<>();

    public static long add(long sum, double step, int[] times, boolean twice) {
      ran.add("add");
      for (int i = 0; i < times[0]; i++) {
        sum += (long) (twice ? 2 * step : step);
      }
      return sum;
    }

    public void fail(String why) throws IOException {
      ran.add("fail");
      try {
        throw new IllegalStateException();
      } catch (IllegalStateException own) {
        throw new IOException(why);
      }
    }

    /** The woven copy is in another loader, from which it has no access to this type. */
    public static Unreachable echo(Unreachable value) {
      return value;
    }
  }

  static class Unreachable {}

  /** Stands where a hook does. By default it changes nothing. */
  private static class Call extends Bridge.Frame {
    @SuppressWarnings("UnusedVariable") // its overrides read it
    void enter(Object[] args) {}

    @Override
    public Object returned(Object value) {
      return value;
    }

    @Override
    public Throwable threw(Throwable thrown) {
      return thrown;
    }
  }

  @Parameter int version;

  private Call call = new Call();
  private Class<?> woven;
  private Class<?> owner;
  private Object self;

  @BeforeEach
  void weaveEveryMethod() throws IOException {
    WeavingPlan plan = new WeavingPlan(Type.getInternalName(Sample.class), sample());
    plan.blocker = new Unlinked();
    byte[] bytes = ClassRewriter.rewrite(plan, new WovenMethods(null));
    woven =
        new ClassLoader(getClass().getClassLoader()) {
          Class<?> define() {
            return defineClass(null, bytes, 0, bytes.length);
          }
        }.define();
    new TestBridge().install();
  }

  @Test
  void aMethodWhoseHookChangesNothingWorksAsBefore() throws Exception {
    assertThat(add()).isEqualTo(7L);
    assertThat(owner).isSameAs(woven);
    assertThat(self).isNull();
    assertThatThrownBy(this::fail).cause().isInstanceOf(IOException.class).hasMessage("why");
    assertThat(self).isInstanceOf(woven);
  }

  @Test
  void aHookChangesTheArgumentsAndTheResult() throws Exception {
    call =
        new Call() {
          @Override
          void enter(Object[] args) {
            System.arraycopy(new Object[] {10L, 5.0, new int[] {2}, true}, 0, args, 0, 4);
            argumentsChanged = true;
          }

          @Override
          public Object returned(Object value) {
            return -(Long) value;
          }
        };

    assertThat(add()).isEqualTo(-30L);
  }

  @Test
  void aHookSkipsTheMethodAndGivesItsResult() throws Exception {
    call.skipped = true;
    call.result = 42L;

    assertThat(add()).isEqualTo(42L);
    assertThat(fail()).isNull();
    assertThat(ran()).isEmpty();
  }

  @Test
  void aHookReplacesWhatTheMethodThrew() {
    call =
        new Call() {
          @Override
          public Throwable threw(Throwable thrown) {
            return new IOException("masked " + thrown.getMessage());
          }
        };

    assertThatThrownBy(this::fail).cause().hasMessage("masked why");
  }

  @Test
  void aMethodDoesNotRunIfItsHookThrows() throws Exception {
    call =
        new Call() {
          @Override
          void enter(Object[] args) {
            throw new OutOfMemoryError("in the hook");
          }
        };

    assertThatThrownBy(this::add).cause().hasMessage("in the hook");
    assertThat(ran()).isEmpty();
  }

  @Test
  void aValueThatNoHookChangedMayBeOfATypeThatTheClassCannotAccess() throws Exception {
    Unreachable value = new Unreachable();

    assertThat(woven.getMethod("echo", Unreachable.class).invoke(null, value)).isSameAs(value);
  }

  @Test
  void noMemberIsAdded() {
    assertThat(Stream.of(woven.getDeclaredMethods()).map(Method::getName))
        .containsExactlyInAnyOrder("add", "fail", "echo");
    assertThat(woven.getDeclaredFields()).hasSize(1);
    assertThat(woven.getInterfaces()).isEmpty();
  }

  private Object add() throws ReflectiveOperationException {
    return woven
        .getMethod("add", long.class, double.class, int[].class, boolean.class)
        .invoke(null, 1L, 2.0, new int[] {3}, false);
  }

  private Object fail() throws ReflectiveOperationException {
    return woven
        .getMethod("fail", String.class)
        .invoke(woven.getConstructor().newInstance(), "why");
  }

  private List<?> ran() throws ReflectiveOperationException {
    return (List<?>) woven.getField("ran").get(null);
  }

  /** The sample's class file, as a compiler of that version would have written it. */
  private byte[] sample() throws IOException {
    ClassWriter writer = new ClassWriter(0);
    ClassVisitor older =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public void visit(
              int own, int access, String name, String signature, String parent, String[] others) {
            super.visit(version, access, name, signature, parent, others);
          }
        };
    try (InputStream in = getClass().getResourceAsStream("ClassRewriterTest$Sample.class")) {
      new ClassReader(in)
          .accept(older, (version & 0xFFFF) < Opcodes.V1_6 ? ClassReader.SKIP_FRAMES : 0);
    }
    return writer.toByteArray();
  }

  private static final class Unlinked implements WovenMethod {
    @Override
    public String key() {
      return "any";
    }

    @Override
    public Hook link(Class<?> owner) {
      throw new UnsupportedOperationException();
    }
  }

  private final class TestBridge extends Bridge {
    void install() {
      install(this);
    }

    @Override
    protected Frame dispatch(Class<?> declarer, int number, Object receiver, Object[] args) {
      owner = declarer;
      self = receiver;
      call.enter(args);
      return call;
    }

    @Override
    protected Object standIn(Object lambda) {
      return lambda;
    }

    @Override
    protected Function<Class<?>, Object> engineFinder() {
      throw new UnsupportedOperationException();
    }
  }
}
