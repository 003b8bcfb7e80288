print("seen\n110\n111")
