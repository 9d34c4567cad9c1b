"""One small program in each language that has a table."""

PYTHON = '''\
"""Marks, and their mean."""
import os.path as paths


class Marks(Base):
    """The marks of one pupil."""

    limit: int = 100

    @checked
    def add(self, mark: int, *more, weight=1.5e-3) -> bool:
        if mark > self.limit:  # it's too high
            print(f"{mark} is too high", file=errors)
        elif mark < 0:
            pass
        else:
            self.marks.append({"mark": mark, 'größe': more[0]})
        return True


def mean(marks):
    """Their sum over their count."""
    total = 0
    for at, mark in enumerate(marks):
        total += mark
    total = total / \\
        len(marks)
    return str(total).strip().lower()


def main():
    while mean([1, 2]) != "3":
        mean(read("marks"))
'''

C = """\
#include <stdio.h>
#define LIMIT 100

struct pupil {
    int marks[LIMIT], count;
};

/* The mean of the marks. */
static double mean(const struct pupil *p, int first) {
    double total = 0;
    for (int i = first; i < p->count; i++) {
        total += p->marks[i];
    }
    return p->count > 0 ? total / p->count : 0.5e-1;
}

void report(double value)
{
#ifdef LOUD
    if (value >= 50) printf("%f: \\"good\\"\\n", value); else putchar('!');
#endif
    switch ((int) value) {
    case 0: puts("none"); break;
    }
}

int main(void) {
    report(mean(&ada, 0));  // it's ada's
    return 0;
}
"""

CPP = """\
#include <vector>

namespace school {

class API Pupil : public Person {
 public:
  explicit Pupil(int age) : age_(age) {}

  double mean(const std::vector<int>& marks) const {
    double total = 1'000;
    for (int mark : marks) {
      total += mark;
    }
    return marks.empty() ? 0 : total / marks.size();
  }

 private:
  int age_;
};

void report(Pupil& pupil) {
  std::cout << R"(a "mean" of )" << pupil.mean({1, 2}) << '\\n';
}

int main() {
  report(ada);
}

}  // namespace school
"""

JAVA = '''\
package school;

public class Pupil extends Person {
    private int count = 0, age;

    /** The mean of the marks. */
    @Override
    public double mean(List<Integer> marks, int first) {
        double total = 0;
        for (int mark : marks) {
            total += mark;
        }
        return count > 0 ? total / count : 0.5;
    }

    void report(double value) {
        if (value >= 50) {
            System.out.println("good: " + value);
        } else {
            log.append('!').flush();
        }
    }

    String help() {
        return """
            It's "easy".
            """;
    }
}
'''

JAVASCRIPT = """\
import { read } from './files.js'

const mean = (marks, first = 0) => {
  let total = 0
  for (const mark of marks) {
    total += mark / 2 / 1
  }
  return marks.length > 0 ? total : NaN
}

class Pupil extends Person {
  report(value) {
    if (/^[/"]\\d+/u.test(value)) {
      console.log(`good: ${mean([value, `${2}`])}`, { value: 1 })
    }
  }
}

describe('a pupil', () => {
  it('is told', () => {
    read(`marks`).catch(ignore)
  })
})

function page() {
  return <p title="x">Don't see http://a.b today</p>
}
"""

TYPESCRIPT = """\
import type { Person } from './people'

interface Marked {
  marks: Array<Array<number>>
  mean(first?: number): number
}

@tracked({ deep: true })
export class Pupil<T> extends Person implements Marked {
  private count: number = 0

  constructor(readonly name: string, age = 7) {
    super(name)
  }

  @logged()
  report(value: T): void {
    console.log(`good: ${value}`, this.count! / 2)
  }
}

export const Card = ({ pupil }: { pupil: Pupil<string> }) => {
  return (
    <div aria-label="card" onClick={() => pupil.report('a')}>
      The pupil's marks
      {pupil.marks.map((mark) => (
        <Mark key={mark} />
      ))}
    </div>
  )
}

function first<T>(items: T[]): T | undefined {
  return items[0] as T
}
"""

SAMPLES = {
    "python": PYTHON,
    "c": C,
    "cpp": CPP,
    "java": JAVA,
    "javascript": JAVASCRIPT,
    "typescript": TYPESCRIPT,
}
