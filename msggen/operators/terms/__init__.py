"""Terms: what a phrase means, with no words in it. The search makes them, and so does the reader.

"The second semicolon on line 5" is `In(Nth(2, Every(semicolon)), Line(5))`.
"""
