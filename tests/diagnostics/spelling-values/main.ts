print(True);
