"""The paper's optional second stage, which refines the frozen encoder's output for one layout."""
